"""The command line: each module parses one command, calls the API and prints."""
