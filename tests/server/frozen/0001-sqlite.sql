BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL,
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
CREATE TABLE codes (
	code VARCHAR(16) NOT NULL,
	kind VARCHAR(16) NOT NULL,
	target_id VARCHAR(32) NOT NULL,
	expires_at DOUBLE NOT NULL,
	PRIMARY KEY (code)
);
CREATE TABLE game_tables (
	id VARCHAR(32) NOT NULL,
	class_id VARCHAR(32),
	revision INTEGER NOT NULL,
	lease_ends_at DOUBLE,
	created_at DOUBLE NOT NULL,
	updated_at DOUBLE NOT NULL,
	summary TEXT NOT NULL,
	setup TEXT NOT NULL,
	progress TEXT NOT NULL,
	PRIMARY KEY (id)
);
CREATE INDEX ix_game_tables_class_id ON game_tables (class_id);
CREATE INDEX ix_game_tables_lease_ends_at ON game_tables (lease_ends_at) WHERE lease_ends_at IS NOT NULL;
CREATE INDEX ix_codes_target_id ON codes (target_id);
CREATE INDEX ix_codes_expires_at ON codes (expires_at);
COMMIT;
