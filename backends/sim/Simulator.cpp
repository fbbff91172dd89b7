namespace gatec {}
