"""`python -m plysight`."""

from plysight.cli import main

if __name__ == "__main__":
    main()
