from ontoloupe.cli.main import main

main()
