"""Start a scratch PostgreSQL and the built taintd jar on loopback, and stop them again."""

import glob
import os
import random
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from wire import Client


def free_port() -> int:
    """Below the range that the system hands out, so that no connection takes it before a start or during a restart."""
    for port in random.sample(range(20000, 32768), 100):
        with socket.socket() as probe, suppress(OSError):
            probe.bind(("127.0.0.1", port))
            return port
    raise SystemExit("no free port")


class Postgres:
    """The newest installed PostgreSQL with its stock, durable settings."""

    def __init__(self, home: Path) -> None:
        found = sorted(glob.glob("/usr/lib/postgresql/*/bin/initdb")) or [shutil.which("initdb") or ""]
        if not found[-1]:
            raise SystemExit("no PostgreSQL server is installed")
        self.bin, self.data, self.port = Path(found[-1]).parent, home / "postgres", free_port()
        self.owner = "postgres" if os.geteuid() == 0 else None
        self.data.mkdir()
        if self.owner:
            home.chmod(0o755)
            shutil.chown(self.data, self.owner)
        self.run("initdb", "--no-sync", "--auth=trust", "--username=taintd", "--encoding=UTF8")

    def run(self, program: str, *args: str, check: bool = True) -> None:
        command = [str(self.bin / program), "-D", str(self.data), *args]
        done = subprocess.run(command, user=self.owner, cwd="/", capture_output=True, text=True, check=False)
        if check and done.returncode:
            log = self.data / "log"
            raise SystemExit(f"{log.read_text()[-2000:] if log.exists() else ''}{done.stderr}{program} failed")

    def start(self) -> None:
        self.run("pg_ctl", "-w", "-l", str(self.data / "log"), "-o", f"-h 127.0.0.1 -p {self.port} -k ''", "start")

    def sql(self, statement: str) -> str:
        address = f"postgresql://taintd@127.0.0.1:{self.port}/postgres"
        return subprocess.check_output([self.bin / "psql", "-XAtqc", statement, address], text=True).strip()

    def crash(self) -> None:
        self.run("pg_ctl", "-m", "immediate", "stop", check=False)

    def pids(self) -> list[int]:
        leader = int((self.data / "postmaster.pid").read_text().split()[0])
        return [
            leader,
            *map(int, subprocess.run(["pgrep", "-P", str(leader)], capture_output=True, check=False).stdout.split()),
        ]


class Taintd:
    """One replica: $TAINTD_JAR, by default target/taintd.jar, run by $JAVA, by default java, in a 512 MiB heap."""

    def __init__(self, database: Postgres, *settings: str) -> None:
        self.database, self.settings, self.port = database, settings, free_port()
        self.client = Client(f"http://127.0.0.1:{self.port}")
        self.jar, self.jvm_options = os.environ.get("TAINTD_JAR", "target/taintd.jar"), list[str]()
        self.log = database.data.parent / f"taintd-{self.port}.log"

    def start(self) -> None:
        if not Path(self.jar).exists():
            raise SystemExit(f"{self.jar} is missing: build it with mvn package")
        command = [
            os.environ.get("JAVA", "java"),
            "-Xmx512m",
            *self.jvm_options,
            "-jar",
            self.jar,
            f"--server.port={self.port}",
            f"--spring.datasource.url=jdbc:postgresql://127.0.0.1:{self.database.port}/postgres",
            "--spring.datasource.username=taintd",
            *self.settings,
        ]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(command, stdout=log, stderr=log)
        give_up = time.monotonic() + 120
        while not self.ready():
            if self.process.poll() is not None or time.monotonic() > give_up:
                self.kill()
                raise RuntimeError(f"taintd did not start: {self.log.read_text()[-2000:]}")
            time.sleep(0.1)

    def ready(self) -> bool:
        try:
            return self.client.call("GET", "/actuator/health/readiness").status == 200
        except OSError:
            return False

    def kill(self) -> None:
        self.process.send_signal(signal.SIGKILL)
        self.process.wait()


@contextmanager
def replicas(count: int = 1, *settings: str, jar: str | None = None) -> Iterator[list[Taintd]]:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit("terminated"))
    with tempfile.TemporaryDirectory(prefix="taintd-check-") as home:
        database = Postgres(Path(home))
        started: list[Taintd] = []
        try:
            database.start()
            for _ in range(count):
                replica = Taintd(database, *settings)
                replica.jar = jar or replica.jar
                replica.start()
                started.append(replica)
            yield started
        finally:
            for replica in started:
                replica.kill()
            database.crash()
