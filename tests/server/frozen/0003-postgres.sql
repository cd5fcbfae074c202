CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.classes (
    id character varying(32) NOT NULL,
    revision integer NOT NULL,
    due_at double precision NOT NULL,
    state text NOT NULL
);
CREATE TABLE public.codes (
    code character varying(16) NOT NULL,
    kind character varying(16) NOT NULL,
    target_id character varying(32) NOT NULL,
    expires_at double precision NOT NULL
);
CREATE TABLE public.game_tables (
    id character varying(32) NOT NULL,
    class_id character varying(32),
    revision integer NOT NULL,
    lease_ends_at double precision,
    created_at double precision NOT NULL,
    updated_at double precision NOT NULL,
    summary text NOT NULL,
    setup text NOT NULL,
    progress text NOT NULL,
    owner_hash character varying(64)
);
CREATE TABLE public.reviews (
    table_id character varying(32) NOT NULL,
    digest character varying(64) NOT NULL,
    review text NOT NULL,
    checksum character varying(64) NOT NULL
);
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.classes
    ADD CONSTRAINT classes_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.codes
    ADD CONSTRAINT codes_pkey PRIMARY KEY (code);
ALTER TABLE ONLY public.game_tables
    ADD CONSTRAINT game_tables_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.reviews
    ADD CONSTRAINT reviews_pkey PRIMARY KEY (table_id);
CREATE INDEX ix_classes_due_at ON public.classes USING btree (due_at);
CREATE INDEX ix_codes_expires_at ON public.codes USING btree (expires_at);
CREATE INDEX ix_codes_target_id ON public.codes USING btree (target_id);
CREATE INDEX ix_game_tables_class_id ON public.game_tables USING btree (class_id);
CREATE INDEX ix_game_tables_lease_ends_at ON public.game_tables USING btree (lease_ends_at) WHERE (lease_ends_at IS NOT NULL);
ALTER TABLE ONLY public.reviews
    ADD CONSTRAINT reviews_table_id_fkey FOREIGN KEY (table_id) REFERENCES public.game_tables(id) ON DELETE CASCADE;
