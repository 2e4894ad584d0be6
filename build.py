"""`python build.py` is `nineweights build`."""

import sys

from nineweights.cli import main

if __name__ == "__main__":
    main(["build", *sys.argv[1:]])
