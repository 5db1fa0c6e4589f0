#!/usr/bin/env python
import sys

from ops.cli.manage import run_django

if __name__ == "__main__":
    run_django(sys.argv)
