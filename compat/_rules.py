MODULES = {
    "cardrules.accordion": "cardrules.games.accordion",
    "cardrules.all_in_a_row": "cardrules.games.all_in_a_row",
    "cardrules.audit": "cardrules.files.audit",
    "cardrules.deal_files": "cardrules.files.deals",
    "cardrules.line_builder": "cardrules.games.line_builder",
    "cardrules.move_files": "cardrules.files.moves",
    "cardrules.text": "cardrules.files.text",
    "cardrules.tokens": "cardrules.files.tokens",
}

NAMES = {
    "cardrules.audit:MAX_LINE_LENGTH": "cardrules.files.records:MAX_LINE_LENGTH",
    "cardrules.audit:T": "cardrules.files.records:T",
    "cardrules.solver.difficulty:simulate_crowd": "cardrules.solver.difficulty:simulate_players",
    "cardrules.text:detect_unicode_encoding": "cardrules.files.text:detect_encoding",
}
