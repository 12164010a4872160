"""Package metadata. It stays out of pyproject.toml, where colcon cannot read it."""

from pathlib import Path

from setuptools import find_packages, setup


def files(folder: str) -> list[str]:
    """List a folder's files by relative path, as `data_files` wants them."""
    return sorted(str(path) for path in Path(folder).iterdir() if path.is_file())


setup(
    name='wordref',
    version='0.1.0',
    description='A robot learns words from a person who shows it objects and talks.',
    license='Apache-2.0',
    maintainer='wordref maintainers',
    maintainer_email='maintainers@wordref.example',
    python_requires='>=3.10',
    packages=find_packages(include=['wordref_ros', 'wordref_ros.*']),
    package_data={
        'wordref_ros': ['py.typed', 'config/*'],
        '': ['*.yaml', '*.html', '*.css', '*.js'],
    },
    data_files=[
        ('share/ament_index/resource_index/packages', ['resource/wordref']),
        ('share/wordref', ['package.xml']),
        ('share/wordref/config', files('config')),
        ('share/wordref/launch', files('launch')),
    ],
    install_requires=[
        'msgspec>=0.18',
        'numpy>=1.22',
    ],
    entry_points={
        'console_scripts': [
            'wordref = wordref_ros.cli.main:main',
            'wordref_node = wordref_ros.ros.main:main',
        ]
    },
    zip_safe=False,
)
