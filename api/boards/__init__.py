"""Day boards, standings and seasons: their queries, their pages and their files."""
