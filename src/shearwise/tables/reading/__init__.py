"""Reading tables as people keep them: from cells to checked quantities in public units."""
