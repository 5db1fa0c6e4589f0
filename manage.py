#!/usr/bin/env python
import sys

from config.commands.manage import run_django

if __name__ == "__main__":
    run_django(sys.argv)
