-- A synthetic application database. The sandbox runs this when it first starts PostgreSQL.
-- Every name and email holds "synthetic", and no allow-list names its column.
CREATE TABLE users (id text PRIMARY KEY, name text, email text, timezone text, status text);
CREATE TABLE user_private (
    user_id text PRIMARY KEY, personal_email text, has_consented boolean,
    generation text, communication_directness text, preferred_tone text
);
CREATE TABLE employee_data (
    user_id text PRIMARY KEY, legal_name text, job_level text, source_department text,
    work_location text, hired_on date
);
CREATE TABLE tenants (id text PRIMARY KEY, name text, industry text, region text);
CREATE TABLE tenant_users (tenant_id text, user_id text, role text);
CREATE TABLE groups (id text PRIMARY KEY, tenant_id text, slug text, contact_email text);
CREATE TABLE group_users (group_id text, user_id text);
CREATE TABLE integrations (
    id uuid PRIMARY KEY, tenant_id text, provider text, is_enabled boolean, settings jsonb
);
CREATE TABLE user_reporting_relationships (user_id text, manager_id text);
CREATE TABLE user_schedules (user_id text, weekday smallint, starts_at time, ends_at time);
CREATE TABLE policy_versions (id text PRIMARY KEY, version text, effective_at timestamptz);
CREATE TABLE tenant_subscriptions (
    id text PRIMARY KEY, tenant_id text, plan text, status text, seats int, billing_email text
);
CREATE TABLE user_policy_acceptances (user_id text, policy_version_id text, accepted_at timestamptz);

INSERT INTO tenants VALUES ('t1', 'Synthetic Tenant', 'software', 'eu');
INSERT INTO groups
SELECT 'g' || n, 't1', slug, 'synthetic-' || slug || '@example.com'
FROM unnest(ARRAY['platform', 'support', 'leadership']) WITH ORDINALITY AS listed (slug, n);

INSERT INTO users
SELECT
    'u' || to_char(n, 'FM00'), 'Synthetic User ' || n, 'synthetic' || n || '@example.com',
    'Europe/Amsterdam', 'active'
FROM generate_series(1, 13) AS n;

-- Six, five and two members: the last group is too small to report on.
INSERT INTO group_users
SELECT CASE WHEN id <= 'u06' THEN 'g1' WHEN id <= 'u11' THEN 'g2' ELSE 'g3' END, id FROM users;
INSERT INTO user_private
SELECT id, 'home-' || email, id <> 'u02', 'millennial', 'direct', 'casual' FROM users;
INSERT INTO employee_data
SELECT users.id, users.name, 'senior', groups.slug, 'remote', '2020-01-01'
FROM users JOIN group_users ON user_id = users.id JOIN groups ON groups.id = group_id;
INSERT INTO tenant_users SELECT 't1', id, 'member' FROM users;
INSERT INTO user_reporting_relationships SELECT id, 'u13' FROM users WHERE id <> 'u13';
INSERT INTO user_schedules
SELECT id, weekday, '09:00', '17:00' FROM users, generate_series(0, 4) AS weekday;

INSERT INTO integrations VALUES (
    '00000000-0000-4000-8000-000000000001', 't1', 'chat', true, '{"admin": "synthetic@example.com"}'
);
INSERT INTO policy_versions VALUES ('p1', '1.0', '2025-01-01Z');
INSERT INTO tenant_subscriptions VALUES ('s1', 't1', 'team', 'active', 20, 'synthetic@example.com');
INSERT INTO user_policy_acceptances SELECT id, 'p1', '2025-01-02Z' FROM users;

-- Every table gets the watermark column, with a day of the past for each row so far, and a trigger
-- that stamps it as the application would.
CREATE SEQUENCE days;
CREATE FUNCTION stamp() RETURNS trigger LANGUAGE plpgsql AS
$$ BEGIN NEW.updated_at = now(); RETURN NEW; END $$;

DO $$
DECLARE each_table regclass;
BEGIN
    FOR each_table IN SELECT tablename FROM pg_tables WHERE schemaname = 'public' LOOP
        EXECUTE format(
            'ALTER TABLE %s ADD updated_at timestamptz DEFAULT date %L + nextval(%L)::int',
            each_table, '2024-01-01', 'days'
        );
        EXECUTE format(
            'CREATE TRIGGER stamp BEFORE INSERT OR UPDATE ON %s'
            ' FOR EACH ROW EXECUTE FUNCTION stamp()',
            each_table
        );
    END LOOP;
END $$;
