"""How do tables relate, and will their rows fit elsewhere?"""
