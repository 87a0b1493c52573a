"""The test controls from scripts, on disk, and on the control port."""

import json
import socket
import subprocess
import time

from program import PATIENCE, ProgramTest, mapped, without_timings

SEED = "create 't', 'f'\nput 't', 'r', 'f:q', 'seed'\n"


class ScriptTest(ProgramTest):
    def test_both_languages_reach_each_control(self) -> None:
        shell = r"""
            freeze_clock '2030-01-01 01:00:00 +01:00'
            advance_clock '1d1h'
            show_clock
            save_state 's'
            list_states
            record_requests
            fail_next 'get', table: 'u', row: "\x00", after: 2, times: 'always', delay: '2s'
            slow_next 'any', 5, TABLE => 'v'
            list_faults
            put 't', 'r', 'f:q', "new\t"
            list_requests
            dump_table 't', timestamps: true
            restore_state 's'
            list_faults
            dump_table 't'
        """
        hive = r"""
            CALL freeze_clock('2030-01-01T00:00:00');
            call advance_clock(90000000);
            CALL show_clock();
            CALL save_state(name => 's');
            CALL list_states;
            CALL record_requests(TRUE);
            CALL fail_next('get', table => 'u', row => '\0', after => 2, times => 'always',
                           delay => 2000, exception => NULL);
            CALL slow_next('any', '5ms', 'v');
            CALL list_faults;
            put 't', 'r', 'f:q', "new\t"
            CALL list_requests;
            CALL dump_table('t', timestamps => true);
            CALL restore_state('s');
            CALL list_faults;
            CALL dump_table('t');
        """
        expected = [
            "Created table t",
            "=> Hbase::Table - t",
            "1893546000000\t2030-01-02 01:00:00.000\tfrozen",
            "s",
            "get\tu\t\\x00\talways\t2\tRegionTooBusyException\t2000",
            "any\tv\t\t1\t0\t\t5",
            "1\tput\tt\tr\tok",
            "r\tf:q\t1893546000000\tnew\\x09",
            "r\tf:q\tseed",
        ]
        for script in (shell, hive):
            done = self.run_script("set_clock 0\n" + SEED + script, "--memory")
            self.assertEqual(without_timings(done.stdout).splitlines(), expected)

    def test_bad_arguments_say_what_would_work(self) -> None:
        cases = {
            "save_state": "needs its argument 'name'",
            "save_state ''": "1 to 255 bytes",
            "save_state ['a']": "takes strings, numbers and booleans",
            "restore_state 'x'": "no state is saved as 'x'",
            "reset_store 1": "too many arguments; it takes none",
            "fail_next 'put', tabel: 't'": "no argument 'tabel'; it takes operation, table",
            "fail_next 'put', 't', table: 't'": "has 'table' twice",
            "fail_next 'write'": "one of get, scan,",
            "fail_next 'put', times: 0": "1 or more",
            "fail_next 'put', exception: 'RegionToBusyException'": "mean 'RegionTooBusyException'",
            "slow_next 'put', '25h'": "from 0 to 24 hours",
            "advance_clock 'soon'": "such as '90s'",
            "advance_clock 'inf'": "such as '90s'",
            "advance_clock(-1)": "to go back, set it",
            "advance_clock 9223372036854775807": "year 9999",
            "freeze_clock '2030-02-30'": "such as '2030-01-31 12:00:00'",
            "list_requests": "run record_requests first",
            "dump_table 'none'": "TableNotFoundException",
            "load_fixture 'rows.txt', 't'": "neither .csv nor .jsonl",
            "load_fixture 'none.csv', 't'": "No such file",
            "CALL reset_stor();": "did you mean 'reset_store'",
            "CALL save_state(seeded);": "a string, a number",
        }
        done = self.run_script("\n".join(cases), "--memory", "--force", code=1)
        errors = [line for line in done.stderr.splitlines() if ": error: " in line]
        for phrase, error in zip(cases.values(), errors, strict=True):
            self.assertIn(phrase, error)

    def test_padding_and_totals_in_data_files_get_notes(self) -> None:
        self.write("t.csv", "id, f:n\na, 1\nTotal, 1\n")
        script = """create 't', 'f'
            load_fixture 't.csv', 't'
            CREATE TABLE p(id STRING, n STRING) ROW FORMAT DELIMITED FIELDS TERMINATED BY ','
              TBLPROPERTIES ('skip.header.line.count' = '1');
            LOAD DATA LOCAL INPATH 't.csv' INTO TABLE p; SELECT * FROM p;"""
        notes = self.hivebase("run", "--memory", "-", stdin=script).stderr
        self.assertIn("t.csv:2: a space follows each comma", notes)
        self.assertIn("t.csv:3: this looks like a row of totals", notes)
        self.assertIn("t.csv, line 3: this looks like a row of totals", notes)

    def test_a_store_on_disk_must_allow_resets_and_keeps_its_states(self) -> None:
        self.run_script(SEED + "save_state 's'\nput 't', 'r2', 'f:q', 'later'")
        self.write("seed.hql", SEED)
        for control in ("reset_store", "CALL restore_state('s');", "load_fixture 'seed.hql'"):
            self.assertIn("--allow-reset", self.run_script(control, code=1).stderr)
        self.assertIn("later", self.run_script("dump_table 't'").stdout)
        self.hivebase("shell", "--allow-reset", "-n", stdin="reset_store\n")
        self.assertIn("TableNotFound", self.run_script("dump_table 't'", code=1).stderr)
        self.run_script("restore_state 's'", "--allow-reset")
        self.assertEqual(self.run_script("dump_table 't'").stdout, "r\tf:q\tseed\n")

    def test_the_clock_lasts_while_a_shell_waits_for_input(self) -> None:
        shell = self.spawn("run", "-S", "-")
        shell.stdin.write("freeze_clock 5\nshow_clock\n")
        shell.stdin.flush()
        first = shell.stdout.readline()
        self.assertEqual(first, "5\t1970-01-01 00:00:00.005\tfrozen\n")
        self.assertEqual(shell.communicate("show_clock\n", PATIENCE)[0], first)

    def test_an_attached_command_loads_from_its_own_folder(self) -> None:
        self.serve("--data", "store")
        self.write("elsewhere/seed", mapped("TABLE u(id INT, n INT)", ":key,f:n"))
        self.write("elsewhere/u.csv", "id,n\n1,2\n")
        self.write("elsewhere/load", "source seed;\nload_fixture 'u.csv', 'u'\nfreeze_clock 5")
        self.bash("cd elsewhere && hivebase run --data ../store load")
        done = self.run_script("dump_table 'u'\nCALL show_clock;", "--data", "store")
        self.assertEqual(done.stdout, "1\tf:n\t2\n5\t1970-01-01 00:00:00.005\tfrozen\n")


class ControlPortTest(ProgramTest):
    def start(self, *flags: str) -> subprocess.Popen[str]:
        server = self.serve("--ephemeral", "--ready-file", "ready.json", *flags)
        while not (self.folder / "ready.json").exists():
            self.assertIsNone(server.poll())
            time.sleep(0.01)
        self.port = json.loads((self.folder / "ready.json").read_text())["control_port"]
        return server

    def send(self, request: bytes) -> socket.socket:
        client = self.enterContext(socket.create_connection(("127.0.0.1", self.port), PATIENCE))
        client.sendall(request)
        return client

    def send_script(self, script: str) -> socket.socket:
        return self.send(f"run {len(script)}\n{script}".encode())

    def ask(self, script: str) -> tuple[str, str]:
        with self.send_script(script) as client, client.makefile("rb") as reply:
            status, length = reply.readline().split()
            return status.decode(), reply.read(int(length)).decode()

    def test_requests_share_a_connection(self) -> None:
        self.start()
        client = self.send(b"run 9\nSELECT 1;run 0\nrun 2\n\n)run 6\nputs 2")
        client.shutdown(socket.SHUT_WR)
        with client.makefile("rb") as replies:
            self.assertRegex(
                replies.read(), rb"^ok 2\n1\nok 0\nerror \d+\n<script>:2:1: error: .*ok 2\n2\n$"
            )

    def test_what_a_browser_can_send_runs_nothing(self) -> None:
        self.start()
        self.ask(SEED)
        for head in (
            b"POST / HTTP/1.1\r\n\r\n",
            b"run /11 HTTP/1.1\r\n\r\n",
            b"run \n",
            b"run 999999999999\n",
        ):
            with self.send(head + b"run 11\nreset_store").makefile("rb") as reply:
                self.assertRegex(reply.read(), rb"^error \d+\n[^\n]*$")
        self.assertEqual(self.ask("dump_table 't'"), ("ok", "r\tf:q\tseed\n"))

    def test_only_allowed_folders_can_be_read(self) -> None:
        for folder in ("open", "private"):
            self.write(f"{folder}/t.csv", f"key,f:q\n{folder},1")
        self.write("open/nested", "load_fixture 'private/t.csv', 't'")
        self.start("--allow-path", "open")
        self.ask("create 't', 'f'")
        for script in (
            "load_fixture 'private/t.csv', 't'",
            "CALL load_fixture('open/../private/t.csv', 't');",
            "load_fixture 'open/nested'",
            "source private/t.csv;",
        ):
            self.assertIn("Permission denied", self.ask(script)[1])
        loaded = self.ask("load_fixture 'open/t.csv', 't'; dump_table 't'")
        self.assertEqual(loaded, ("ok", "open\tf:q\t1\n"))

    def test_notes_are_gathered_even_when_silent(self) -> None:
        self.start()
        self.ask(SEED + "deleteall 't', 'r'\nput 't', 'r', 'f:q', 'hidden', 1")
        self.assertIn("hidden by an earlier delete", self.ask("take_notes")[1])
        self.assertEqual(self.ask("take_notes"), ("ok", ""))

    def test_a_delayed_request_does_not_keep_the_server_from_stopping(self) -> None:
        server = self.start()
        self.send_script(SEED + "record_requests\nslow_next 'get', '1h'\nget 't', 'r'")
        while "get" not in self.ask("list_requests")[1].split("\t"):
            time.sleep(0.01)
        server.terminate()
        self.assertEqual(server.wait(PATIENCE), 0)
