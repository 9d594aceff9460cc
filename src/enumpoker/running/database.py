"""The store's SQLite file: its format, its lock, and what can go wrong with it."""

import fcntl
import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from enumpoker.errors import DamagedStore, Unavailable
from enumpoker.running.stored_forms import digest

APPLICATION_ID = 0x45504B52  # "EPKR"
FORMAT = 1

# Every record ends with a digest of its other fields. Sums are text, which SQLite never rounds.
TABLES = {
    "entries": "id TEXT PRIMARY KEY, position INTEGER, question TEXT, failure TEXT",
    "results": "question TEXT PRIMARY KEY, result TEXT",
    "plans": "plan TEXT PRIMARY KEY, question TEXT, size INTEGER, weight REAL",
    "chunks": "question TEXT, plan TEXT, first INTEGER, last INTEGER, tally TEXT",
}


class Database:
    """One writer at a time, with any number of readers."""

    def __init__(self, path: Path, writing: bool) -> None:
        self.path, self._writing = path, writing
        self._lock: int | None = None
        self._connection: sqlite3.Connection | None = None
        try:
            self._open()
        except BaseException:
            self.close()
            raise

    def _open(self) -> None:
        if not self._writing and not self.path.is_file():
            raise Unavailable(f"There is no store at {self.path}.")
        with self._explaining_failure():
            if self._writing:
                self._take_lock()
            address = f"{self.path.resolve().as_uri()}?mode={'rwc' if self._writing else 'rw'}"
            self._connection = sqlite3.connect(address, 30, isolation_level=None, uri=True)
            self._connection.text_factory = lambda data: data.decode(errors="replace")
            self._connection.execute("PRAGMA synchronous = EXTRA")
        with self.transaction() as sql:
            damaged = self._audit(sql) if self._is_store(sql) else self._create(sql)
        if damaged:
            remedy = "They are dropped; run the same command again to count that part anew."
            raise DamagedStore(
                f"The store {self.path} is damaged: {damaged} of its records have been changed. "
                + (remedy if self._writing else "Run the batch again, which drops them.")
            )

    @property
    def _lock_path(self) -> Path:
        real = self.path.resolve()
        return real.with_name(real.name + ".lock")

    def _take_lock(self) -> None:
        """The system frees the lock when its process dies, however that happens."""
        lock = os.open(self._lock_path, os.O_CREAT | os.O_RDWR, 0o666)
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            if not os.path.samestat(os.fstat(lock), self._lock_path.stat()):
                raise FileNotFoundError
        except (BlockingIOError, FileNotFoundError):
            os.close(lock)
            raise Unavailable(
                f"Another run is using the store {self.path}. Wait for it, or use another file."
            ) from None
        self._lock = lock

    def _is_store(self, sql: sqlite3.Connection) -> bool:
        """False for an empty file."""
        (tables,) = sql.execute("SELECT count(*) FROM sqlite_master").fetchone()
        application, version, page = (
            sql.execute(f"PRAGMA {name}").fetchone()[0]
            for name in ("application_id", "user_version", "page_size")
        )
        if self.path.stat().st_size % page:
            raise sqlite3.DatabaseError("it does not end at the end of a page")
        if (tables, application, version) == (0, 0, 0) and self._writing:
            return False
        if application != APPLICATION_ID:
            raise Unavailable(f"{self.path} is not an enumpoker store. It was left as it is.")
        if version > FORMAT:
            raise Unavailable(
                f"The store {self.path} has format {version}, from a newer enumpoker. This one"
                f" reads format {FORMAT}; upgrade it."
            )
        return True

    def _create(self, sql: sqlite3.Connection) -> int:
        sql.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        sql.execute(f"PRAGMA user_version = {FORMAT}")
        for table, columns in TABLES.items():
            sql.execute(f"CREATE TABLE {table} ({columns}, digest TEXT)")
        sql.execute("CREATE UNIQUE INDEX chunks_by_plan ON chunks (plan, first)")
        return 0

    def _audit(self, sql: sqlite3.Connection) -> int:
        """Counts the records that fail their digest. A writer drops them."""
        if (verdict := sql.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
            raise sqlite3.DatabaseError(" ".join(verdict.split()))
        count = 0
        for table in TABLES:
            records = sql.execute(f"SELECT rowid, * FROM {table}")
            damaged = [(row,) for row, *fields, kept in records if digest(*fields) != kept]
            count += len(damaged)
            if self._writing:
                sql.executemany(f"DELETE FROM {table} WHERE rowid = ?", damaged)
        return count

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        assert self._connection
        with self._explaining_failure(), self._connection as sql:
            sql.execute("BEGIN")
            yield sql

    @contextmanager
    def _explaining_failure(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
            damage = sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR
            if isinstance(error, sqlite3.Error) and code in damage:
                raise DamagedStore(
                    f"{self.path} is damaged, cut short or not an enumpoker store ({error})."
                    " It was left as it is; restore a copy, or use another file."
                ) from None
            raise Unavailable(
                f"Cannot use the store {self.path}: {getattr(error, 'strerror', None) or error}."
                " If the disk is full, free some space and run the same command again; all that"
                " was saved is kept."
            ) from None

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        if self._lock is not None:
            self._lock_path.unlink(missing_ok=True)
            os.close(self._lock)
        self._connection = self._lock = None


def put(sql: sqlite3.Connection, table: str, *fields: str | float | None) -> None:
    marks = ", ".join("?" * (len(fields) + 1))
    sql.execute(f"INSERT OR REPLACE INTO {table} VALUES ({marks})", (*fields, digest(*fields)))
