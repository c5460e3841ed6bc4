import pg from "pg";

export const pool = new pg.Pool({ connectionString: process.env.DATABASE_URL, max: 10, options: "-c jit=off" });

/** The benchmark holds this lock until it starts its clock. */
export async function awaitStart() {
  console.log("ready");
  await pool.query("SELECT pg_advisory_xact_lock_shared(1)");
}
