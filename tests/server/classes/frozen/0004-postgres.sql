CREATE TABLE class_activities (
	class_id VARCHAR(32) NOT NULL,
	number INTEGER NOT NULL,
	state TEXT NOT NULL,
	PRIMARY KEY (class_id, number),
	FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE
);
CREATE TABLE class_answers (
	table_id VARCHAR(32) NOT NULL,
	seat INTEGER NOT NULL,
	pupil INTEGER NOT NULL,
	ply INTEGER NOT NULL,
	class_id VARCHAR(32) NOT NULL,
	answered_at DOUBLE PRECISION NOT NULL,
	step VARCHAR(16) NOT NULL,
	is_right BOOLEAN,
	missed TEXT NOT NULL,
	PRIMARY KEY (table_id, seat, pupil, ply),
	FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE
);
CREATE INDEX ix_class_answers_class_id ON class_answers (class_id, answered_at);
