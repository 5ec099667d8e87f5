"""The long form of the SQL engine's statements, for servers where every query is a job."""
