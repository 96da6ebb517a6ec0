//! SQL that serves every feature's description of its tables.

/// A query for [`InDownload::AccountFields`](super::InDownload::AccountFields) that gives one field: a
/// list with an object for each row. `fields` are the arguments of SQLite's `json_object`.
macro_rules! account_list {
    (key: $key:literal, fields: [$($fields:expr),+], from: $rows:literal $(,)?) => {
        concat!(
            "SELECT json_object('", $key, "', json(json_group_array(json_object(", $($fields),+, "))))
            FROM ", $rows
        )
    };
}
pub(crate) use account_list;

/// The tables in which a player's id could be stored, going by the schema.
///
/// Those are `players` itself, and each table with a foreign key to it. A column without any foreign
/// key counts too, if it is called `subject` or its name ends in `_id`.
#[cfg(test)]
pub async fn tables_that_can_name_a_player(db: &crate::db::Db) -> Vec<String> {
    let sql = r#"SELECT DISTINCT tables.name
        FROM sqlite_schema tables
            JOIN pragma_table_info(tables.name) columns
            LEFT JOIN pragma_foreign_key_list(tables.name) keys ON keys."from" = columns.name
        WHERE tables.type = 'table' AND (
            tables.name = 'players'
            OR keys."table" = 'players'
            OR keys."table" IS NULL AND (columns.name = 'subject' OR columns.name GLOB '*_id'))
        ORDER BY tables.name"#;
    sqlx::query_scalar(sql).fetch_all(&db.reader).await.unwrap()
}
