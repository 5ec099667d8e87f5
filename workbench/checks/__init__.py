"""What is wrong? Findings, rules, the score and the verdict."""
