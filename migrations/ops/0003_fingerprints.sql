-- Of the settings that the process must have in common with the others that state one.
ALTER TABLE ops.heartbeats ADD fingerprint text;
