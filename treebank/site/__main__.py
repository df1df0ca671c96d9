from treebank.site.cli import main

main()
