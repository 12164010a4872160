"""The `wordref` command: one subcommand a file, each imported only when it runs."""
