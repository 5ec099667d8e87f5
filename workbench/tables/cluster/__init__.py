"""The SQL engine for servers where every query is a job: each statement answers one question for all columns."""
