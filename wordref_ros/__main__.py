"""`python -m wordref_ros` is the `wordref` command."""

import sys

from wordref_ros.cli.main import main

sys.exit(main())
