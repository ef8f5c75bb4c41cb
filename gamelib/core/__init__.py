"""What a game is made of: luck, rules, a `Kind`, bots and the timeline of its moves."""
