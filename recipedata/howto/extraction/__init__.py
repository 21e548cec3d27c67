"""An instruction's tasks: a dependency parser and rules, in place of the paper's Open IE."""
