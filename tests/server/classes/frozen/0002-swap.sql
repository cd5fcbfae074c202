BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0002');
CREATE TABLE classes (
	id VARCHAR(32) NOT NULL, 
	revision INTEGER NOT NULL, 
	due_at DOUBLE NOT NULL, 
	state TEXT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "classes" VALUES('sMpDnOA8zI1yTabOxxj2Zw',10,1.79952489541984438897e+09,'{"id":"sMpDnOA8zI1yTabOxxj2Zw","code":"703241","teacher_hash":"118b293d5fea55d297bda03fa4a539f98d5425fbf05915dee4543f2db403ba35","expires_at":100000000000.0,"settings":{"allows_names":true,"is_french":false,"speaks":true,"is_locked":false},"pupils":[{"id":0,"alias":"Tulipe sage","token_hash":"dd058117c22ef26c8d6a82ea4333118f0151df34b6049113d7d85bc237911a1d","typed_name":"Inès","named_by":"pupil","is_removed":false},{"id":1,"alias":"Violon rusé","token_hash":"7c3d1ab285ebf5c65225d0229c6f0fd8e116145cc5821154d2588aaa05825887","typed_name":"Léo","named_by":"pupil","is_removed":false},{"id":2,"alias":"Jaguar habile","token_hash":"158463e97bd9dc5309ebee3a1659915a1752335edf72dac6c02d289bff77f2b2","typed_name":"Zoé","named_by":"pupil","is_removed":false},{"id":3,"alias":"Libellule vaillante","token_hash":"77337e130ecf7a6e682f34dfb61214555f444d29a0fbdba31544ff0555ec53d9","typed_name":"Noé","named_by":"pupil","is_removed":false}],"knocks":[],"past":[],"current":{"game":"tour","size":2,"level":"easy","board":"petite","options":{"sabotage":"extra","spare_dice":false,"start_rivets":[0,0]},"groups":[{"number":1,"places":[1,2],"table_id":"KUvn-mS9dpvyYBdJV2Jgmw"},{"number":2,"places":[3,0],"table_id":"J-zEh47Pp1c0qDHVfMSiYw"}],"replaced":[],"started_at":1798920095.5483172,"stop":"now","kind":"games"},"paused_at":null,"ends_at":null,"unsettled":[],"revision":10,"format":1}');
CREATE TABLE codes (
	code VARCHAR(16) NOT NULL, 
	kind VARCHAR(16) NOT NULL, 
	target_id VARCHAR(32) NOT NULL, 
	expires_at DOUBLE NOT NULL, 
	PRIMARY KEY (code)
);
INSERT INTO "codes" VALUES('703241','class','sMpDnOA8zI1yTabOxxj2Zw',1.79952489541984438897e+09);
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
INSERT INTO "game_tables" VALUES('KUvn-mS9dpvyYBdJV2Jgmw','sMpDnOA8zI1yTabOxxj2Zw',6,NULL,1.79892009554899764056e+09,1.79892009570060157777e+09,'{"id":"KUvn-mS9dpvyYBdJV2Jgmw","game":"tour","board":"petite","seats":[{"name":"L\u00e9o","bot":null,"is_open":false,"has_resigned":false},{"name":"Zo\u00e9","bot":null,"is_open":false,"has_resigned":false}],"ply":7,"to_move":null,"is_over":true,"scores":[2.5,2.5],"winners":[0,1],"is_paused":false,"is_stopping":false,"cut_short":true,"updated_at":1798920095.7006016}','{"game":"tour","players":2,"options":{"sabotage":"extra","spare_dice":false,"start_rivets":[0,0]},"board":{"format":1,"game":"tour","name":"petite","bars":[{"from":[-5.4,0.0],"to":[-3.2,0.0],"size":2},{"from":[5.4,0.0],"to":[3.2,0.0],"size":2},{"from":[-5.4,0.0],"to":[-2.2,3.8],"size":5},{"from":[5.4,0.0],"to":[2.2,3.8],"size":5},{"from":[-3.2,0.0],"to":[0.0,3.8],"size":4},{"from":[3.2,0.0],"to":[0.0,3.8],"size":4},{"from":[-2.2,3.8],"to":[0.0,3.8],"size":2},{"from":[0.0,3.8],"to":[2.2,3.8],"size":2},{"from":[-2.2,3.8],"to":[-1.1,7.0],"size":3},{"from":[2.2,3.8],"to":[1.1,7.0],"size":3},{"from":[-1.1,7.0],"to":[1.1,7.0],"size":2},{"from":[-1.1,7.0],"to":[0.0,11.4],"size":4},{"from":[1.1,7.0],"to":[0.0,11.4],"size":4},{"from":[0.0,11.4],"to":[0.0,13.6],"size":2}]}}','{"owner_hash":"d883bac53a464e9adc1c2e9dda8eec967a7f411dc5f8d55755328082e37196ab","version":5,"hints":false,"is_paused":false,"is_stopping":false,"cut_short":true,"code":null,"code_expires_at":0,"rematch":null,"moves":["roll 1 2 2 3 3 4 5 5 5 6 6 6","rivet","rivet","roll 1 1 2 2 2 2 4 4 6 6 6 6","rivet","rivet","roll 1 1 1 2 3 3 4 5 5 6 6 6"],"notes":[{"type":"joined","ply":5,"seat":0,"name":"L\u00e9o"},{"type":"cut_short","ply":7}],"verdicts":[],"verdicts_due":[],"requests":[],"seats":[{"name":"L\u00e9o","bot":null,"token_hash":"7c3d1ab285ebf5c65225d0229c6f0fd8e116145cc5821154d2588aaa05825887","has_resigned":false},{"name":"Zo\u00e9","bot":null,"token_hash":"158463e97bd9dc5309ebee3a1659915a1752335edf72dac6c02d289bff77f2b2","has_resigned":false}],"takeback":null,"latest_count":0}');
INSERT INTO "game_tables" VALUES('J-zEh47Pp1c0qDHVfMSiYw','sMpDnOA8zI1yTabOxxj2Zw',5,NULL,1.79892009554959177966e+09,1.79892009570057058334e+09,'{"id":"J-zEh47Pp1c0qDHVfMSiYw","game":"tour","board":"petite","seats":[{"name":"No\u00e9","bot":null,"is_open":false,"has_resigned":false},{"name":"In\u00e8s","bot":null,"is_open":false,"has_resigned":false}],"ply":5,"to_move":null,"is_over":true,"scores":[1.5,2.0],"winners":[1],"is_paused":false,"is_stopping":false,"cut_short":true,"updated_at":1798920095.7005706}','{"game":"tour","players":2,"options":{"sabotage":"extra","spare_dice":false,"start_rivets":[0,0]},"board":{"format":1,"game":"tour","name":"petite","bars":[{"from":[-5.4,0.0],"to":[-3.2,0.0],"size":2},{"from":[5.4,0.0],"to":[3.2,0.0],"size":2},{"from":[-5.4,0.0],"to":[-2.2,3.8],"size":5},{"from":[5.4,0.0],"to":[2.2,3.8],"size":5},{"from":[-3.2,0.0],"to":[0.0,3.8],"size":4},{"from":[3.2,0.0],"to":[0.0,3.8],"size":4},{"from":[-2.2,3.8],"to":[0.0,3.8],"size":2},{"from":[0.0,3.8],"to":[2.2,3.8],"size":2},{"from":[-2.2,3.8],"to":[-1.1,7.0],"size":3},{"from":[2.2,3.8],"to":[1.1,7.0],"size":3},{"from":[-1.1,7.0],"to":[1.1,7.0],"size":2},{"from":[-1.1,7.0],"to":[0.0,11.4],"size":4},{"from":[1.1,7.0],"to":[0.0,11.4],"size":4},{"from":[0.0,11.4],"to":[0.0,13.6],"size":2}]}}','{"owner_hash":"7b5d6a0b240c4a93d14413dfe5bcd3f0f6e2317dc9606057fe792cea6dff63c1","version":4,"hints":false,"is_paused":false,"is_stopping":false,"cut_short":true,"code":null,"code_expires_at":0,"rematch":null,"moves":["roll 1 1 2 2 2 3 4 4 4 6 6 6","rivet","rivet","roll 1 1 1 1 2 3 3 4 5 6 6 6","rivet"],"notes":[{"type":"joined","ply":4,"seat":1,"name":"In\u00e8s"},{"type":"cut_short","ply":5}],"verdicts":[],"verdicts_due":[],"requests":[],"seats":[{"name":"No\u00e9","bot":null,"token_hash":"77337e130ecf7a6e682f34dfb61214555f444d29a0fbdba31544ff0555ec53d9","has_resigned":false},{"name":"In\u00e8s","bot":null,"token_hash":"dd058117c22ef26c8d6a82ea4333118f0151df34b6049113d7d85bc237911a1d","has_resigned":false}],"takeback":null,"latest_count":0}');
CREATE INDEX ix_game_tables_class_id ON game_tables (class_id);
CREATE INDEX ix_game_tables_lease_ends_at ON game_tables (lease_ends_at) WHERE lease_ends_at IS NOT NULL;
CREATE INDEX ix_codes_target_id ON codes (target_id);
CREATE INDEX ix_codes_expires_at ON codes (expires_at);
CREATE INDEX ix_classes_due_at ON classes (due_at);
COMMIT;
