-- A user has registered the type. An installation whose own programs list none takes any type.
ALTER TABLE ops.event_types ADD is_custom boolean NOT NULL DEFAULT false;
