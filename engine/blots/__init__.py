"""The blot-avoiding solitaire: its rules, its exact solution, and a run of it with committed dice."""
