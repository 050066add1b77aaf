"""The tables and views of a workspace file. docs/format.md describes them."""

APPLICATION_ID = 0x5250444B  # "RPDK"
COLUMNS = (
    "id, clock, at, batch, action, author, replica, kind, entity, paper, reviewer, fields, replaces"
)

LOG = """
CREATE TABLE workspace (id TEXT NOT NULL);
CREATE TABLE changes (
    seq INTEGER PRIMARY KEY,  -- order of arrival; it differs between copies
    id TEXT NOT NULL UNIQUE,
    clock INTEGER NOT NULL,
    at TEXT NOT NULL,
    batch TEXT NOT NULL,
    action TEXT NOT NULL,
    author TEXT NOT NULL,
    replica TEXT NOT NULL,
    kind TEXT NOT NULL,
    entity TEXT NOT NULL,
    paper TEXT NOT NULL,
    reviewer TEXT NOT NULL,
    fields TEXT NOT NULL,
    replaces TEXT NOT NULL
);
"""

DERIVED = """
CREATE TABLE records (
    id TEXT NOT NULL UNIQUE,
    kind TEXT NOT NULL,
    paper TEXT NOT NULL,
    reviewer TEXT NOT NULL,
    born INTEGER NOT NULL,
    live INTEGER NOT NULL,
    data TEXT NOT NULL,
    conflicts TEXT
);
CREATE INDEX records_paper ON records (paper);
CREATE INDEX records_kind ON records (kind) WHERE kind != 'paper';
CREATE INDEX records_conflicts ON records (paper) WHERE conflicts IS NOT NULL;

CREATE TABLE paper_keys (
    id TEXT PRIMARY KEY,
    main TEXT NOT NULL,
    born INTEGER NOT NULL,
    doi TEXT,
    arxiv TEXT,
    pdf_hash TEXT
) WITHOUT ROWID;
CREATE INDEX paper_keys_main ON paper_keys (main);
CREATE INDEX paper_keys_doi ON paper_keys (doi) WHERE doi IS NOT NULL;
CREATE INDEX paper_keys_arxiv ON paper_keys (arxiv) WHERE arxiv IS NOT NULL;
CREATE INDEX paper_keys_pdf_hash ON paper_keys (pdf_hash) WHERE pdf_hash IS NOT NULL;

CREATE VIEW reviewers AS
SELECT id, json_extract(data, '$.name') AS name FROM records WHERE kind = 'reviewer' AND live;

CREATE VIEW papers AS
SELECT r.id, main,
    json_extract(data, '$.title') AS title,
    (SELECT group_concat(value, '; ') FROM json_each(data, '$.authors')) AS authors,
    json_extract(data, '$.year') AS year,
    json_extract(data, '$.venue') AS venue,
    doi, arxiv,
    (SELECT group_concat(value, '; ') FROM json_each(data, '$.tags')) AS tags,
    json_extract(data, '$.pdf_path') AS pdf_path,
    coalesce(json_extract(data, '$.trashed_by'), '') != '' OR NOT live AS trashed
FROM paper_keys JOIN records r USING (id);

CREATE VIEW paper_records AS
SELECT r.id, kind, main AS paper, title, reviewer AS reviewer_id, name AS reviewer, data
FROM records r JOIN papers p ON p.id = r.paper LEFT JOIN reviewers w ON w.id = r.reviewer
WHERE live AND kind != 'paper';

CREATE VIEW answers AS
SELECT paper, title, reviewer_id, reviewer, q.key AS question,
    json_extract(data, '$.answers."' || q.key || '"') AS answer,
    json_extract(data, '$.hindsight."' || q.key || '"') AS hindsight,
    json_extract(data, '$.notes."' || q.key || '"') AS note,
    coalesce(json_extract(data, '$.suggested."' || q.key || '"'), 0) AS suggested
FROM paper_records, json_each(json_patch(json_patch(
    coalesce(json_extract(data, '$.answers'), '{}'),
    coalesce(json_extract(data, '$.hindsight'), '{}')),
    coalesce(json_extract(data, '$.notes'), '{}'))) q
WHERE kind = 'rating';

CREATE VIEW checklist_answers AS
SELECT paper, title, reviewer_id, reviewer,
    substr(r.id, length(rtrim(r.id, replace(r.id, '/', ''))) + 1) AS checklist, q.key AS item,
    json_extract(data, '$.versions."' || q.key || '"') AS version,
    json_extract(data, '$.verdicts."' || q.key || '"') AS verdict,
    json_extract(data, '$.pages."' || q.key || '"') AS page,
    json_extract(data, '$.notes."' || q.key || '"') AS note
FROM paper_records r, json_each(json_patch(json_patch(
    coalesce(json_extract(data, '$.verdicts'), '{}'),
    coalesce(json_extract(data, '$.pages'), '{}')),
    coalesce(json_extract(data, '$.notes'), '{}'))) q
WHERE kind = 'checklist';

CREATE VIEW intervals AS
SELECT id, paper, title, reviewer_id, reviewer,
    json_extract(data, '$.attempt') AS attempt,
    json_extract(data, '$.activity') AS activity,
    json_extract(data, '$.activity') NOT IN ('running', 'waiting') AS hands_on,
    json_extract(data, '$.start') AS start,
    coalesce(json_extract(data, '$.seconds'), 0) AS seconds,
    json_extract(data, '$.note') AS note
FROM paper_records WHERE kind = 'interval';

CREATE VIEW attempts AS
SELECT r.id, paper, title,
    (SELECT group_concat(name, '; ') FROM json_each(data, '$.members') m
        JOIN reviewers w ON w.id = m.value) AS members,
    json_extract(data, '$.kind') AS kind,
    json_extract(data, '$.state') AS state,
    json_extract(data, '$.started') AS started,
    json_extract(data, '$.ended') AS ended,
    json_extract(data, '$.code_seen') AS code_seen,
    json_extract(data, '$.reason') AS reason
FROM paper_records r WHERE r.kind = 'attempt';
"""
VIEWS = ("papers", "answers", "checklist_answers", "intervals", "attempts")

#: Needed to add to a log, so they are left out of files that are only read.
LOG_INDEXES = """
CREATE INDEX changes_entity ON changes (entity);
CREATE INDEX changes_paper ON changes (paper);
CREATE INDEX changes_clock ON changes (clock);
CREATE INDEX changes_purge ON changes (paper) WHERE kind = 'purge';
"""

#: One user's state, which is never published.
PRIVATE = """
CREATE TABLE own_changes (seq INTEGER PRIMARY KEY);
CREATE TABLE undo_steps (
    position INTEGER PRIMARY KEY,
    action TEXT NOT NULL,
    first INTEGER NOT NULL,
    last INTEGER NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE overview_stamp (stamp TEXT NOT NULL);
CREATE TABLE overview (
    row INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    trashed INTEGER NOT NULL,
    year INTEGER,
    answered INTEGER NOT NULL,
    checked INTEGER NOT NULL,
    chance REAL,
    horizon TEXT NOT NULL,
    seconds REAL NOT NULL,
    state TEXT NOT NULL,
    warning TEXT NOT NULL,
    words TEXT NOT NULL,
    title TEXT NOT NULL,
    byline TEXT NOT NULL,
    tags TEXT NOT NULL
);
CREATE INDEX overview_words ON overview (trashed, words);
CREATE INDEX overview_year ON overview (trashed, year);
CREATE INDEX overview_progress ON overview (trashed, answered, checked);
CREATE INDEX overview_chance ON overview (trashed, chance);
CREATE INDEX overview_seconds ON overview (trashed, seconds);
CREATE INDEX overview_added ON overview (trashed);
CREATE INDEX overview_tags ON overview (tags) WHERE tags != '[]' AND NOT trashed;
"""
REPLICA = DERIVED + LOG_INDEXES + PRIVATE
