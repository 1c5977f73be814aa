from lanparty.cli.main import main

main()
