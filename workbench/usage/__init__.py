"""Who uses a table, and how?"""
