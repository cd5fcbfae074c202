BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
CREATE TABLE classes (
	id VARCHAR(32) NOT NULL, 
	revision INTEGER NOT NULL, 
	due_at DOUBLE NOT NULL, 
	state TEXT NOT NULL, 
	PRIMARY KEY (id)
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
	progress TEXT NOT NULL, owner_hash VARCHAR(64), 
	PRIMARY KEY (id)
);
CREATE TABLE reviews (
	table_id VARCHAR(32) NOT NULL, 
	digest VARCHAR(64) NOT NULL, 
	review TEXT NOT NULL, 
	checksum VARCHAR(64) NOT NULL, 
	PRIMARY KEY (table_id), 
	FOREIGN KEY(table_id) REFERENCES game_tables (id) ON DELETE CASCADE
);
CREATE INDEX ix_game_tables_class_id ON game_tables (class_id);
CREATE INDEX ix_game_tables_lease_ends_at ON game_tables (lease_ends_at) WHERE lease_ends_at IS NOT NULL;
CREATE INDEX ix_codes_target_id ON codes (target_id);
CREATE INDEX ix_codes_expires_at ON codes (expires_at);
CREATE INDEX ix_classes_due_at ON classes (due_at);
COMMIT;
