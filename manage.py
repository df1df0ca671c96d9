#!/usr/bin/env python
from treebank.site.cli import main

if __name__ == "__main__":
    main()
