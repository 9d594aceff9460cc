from enumpoker.cli import main

main()
