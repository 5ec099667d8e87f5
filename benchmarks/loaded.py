"""Private database servers that hold a benchmark table as `t`."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pyarrow.parquet as pq
from inputs import declared, plain_rows

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests" / "support"))


@contextmanager
def postgresql_with(csv: Path, parquet: Path) -> Iterator[int]:
    from servers import running_postgresql

    with running_postgresql() as server, server.admin.connect() as connection:
        server.execute(f"CREATE TABLE t ({declared(pq.read_schema(parquet))})")
        with (
            connection.connection.cursor().copy("COPY t FROM STDIN (FORMAT csv, HEADER)") as copy,
            csv.open("rb") as file,
        ):
            while chunk := file.read(2**20):
                copy.write(chunk)
        server.execute("VACUUM ANALYZE t")
        yield server.admin.url.port


@contextmanager
def mariadb_with(parquet: Path) -> Iterator[int]:
    from servers import running_mariadb

    schema = pq.read_schema(parquet)
    with running_mariadb() as server, server.admin.connect() as connection:
        server.execute(f"CREATE TABLE t ({declared(schema).replace('timestamp', 'datetime')})")
        insert = f"INSERT INTO t VALUES ({', '.join(['%s'] * len(schema))})"
        connection.connection.cursor().executemany(insert, plain_rows(parquet))
        yield server.admin.url.port
