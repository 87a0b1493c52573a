"""Files as people save them. Each reads as in Hive or HBase, with a note that names the cause."""

from program import ProgramTest

CSV = "ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.OpenCSVSerde'"
DELIMITED = "ROW FORMAT DELIMITED FIELDS TERMINATED BY ','"


class FilesTest(ProgramTest):
    def run_with_notes(self, script: str) -> tuple[str, str]:
        flags = ("--memory", "--outputformat=tsv2", "--showHeader=false")
        done = self.hivebase("run", *flags, "-", stdin=script)
        return done.stdout, "\n".join(line for line in done.stderr.split("\n") if "note: " in line)

    def read(self, serde: str, text: str) -> tuple[str, str]:
        return self.run_with_notes(f"""
            CREATE TABLE t (id STRING, full_name STRING) {serde}
            TBLPROPERTIES ('skip.header.line.count' = '1');
            LOAD DATA LOCAL INPATH '{self.write("in", text)}' INTO TABLE t;
            SELECT * FROM t;""")

    def test_both_separated_formats_explain_their_surprises(self) -> None:
        for serde in (CSV, DELIMITED):
            self.assertEqual(self.read(serde, "ID,Full name\n1,a\n"), ("1\ta\n", ""))
            for text, rows, note in (
                ("id,name\n1,a\n2\n3,c\n", "2\tNULL\n", "line 3: the line '2' has 1 of 2 fields"),
                ("id,name\n1,a\n\n", "\tNULL\n", "line 3: a blank line is a row"),
                (
                    "Full name,ID\na,1\n",
                    "a\t1\n",
                    "the header has id as field 2, but it is column 1",
                ),
            ):
                with self.subTest(serde=serde, text=text):
                    printed, notes = self.read(serde, text)
                    self.assertIn(rows, printed)
                    self.assertIn(note, notes)

    def test_importtsv_stores_a_header_and_says_so(self) -> None:
        columns = "-Dimporttsv.columns=HBASE_ROW_KEY,f:name"
        script = f"create 't', 'f'\nimporttsv {columns} t 'file://{self.folder}/a b'\ncount 't'"
        self.write("a b", "id\tName\n1\tAnn\n")
        printed, notes = self.run_with_notes(script)
        self.assertIn("2 row(s)", printed)
        self.assertIn("a b:1: this looks like a header", notes)
        self.write("a b", "1\tAnn\nTotal\t1\n")
        self.assertIn("a b:2: this looks like a row of totals", self.run_with_notes(script)[1])
        self.write("a b", "total\tAnn\ntotality\tBob\n")
        self.assertEqual(self.run_with_notes(script)[1], "")
