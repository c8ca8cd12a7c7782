"""The `kg` command, which `python -m kg` runs too."""

import sys

from kg.runtime import collect_rarely


def main() -> None:
    collect_rarely()
    try:
        from kg import cli
    except KeyboardInterrupt:  # before the command line has its own handler
        sys.exit(130)
    cli.main()


if __name__ == "__main__":
    main()
