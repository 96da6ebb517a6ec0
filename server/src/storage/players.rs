//! Players, guests and their tokens.

use catchme_protocol::{Distance, Player, Session, TokenInfo};

use super::{Store, Transaction, now, parse, player_json, timestamp};
use crate::base::error::{Code, Result};
use crate::base::ids::{self, TokenHash};
use crate::base::limits;
use crate::base::names::Name;

/// Who a token acts as.
#[derive(Clone, Debug)]
pub struct Identity {
    pub player: Player,
    pub token: TokenHash,
}

impl Store {
    pub async fn player(&self, id: &str) -> Result<Player> {
        let json: Option<String> = sqlx::query_scalar(concat!("SELECT ", player_json!("?")))
            .bind(id)
            .fetch_one(&self.reader)
            .await?;
        parse(&json.ok_or(Code::PlayerNotFound)?)
    }

    pub async fn identity(&self, token: TokenHash) -> Result<Identity> {
        let sql = concat!(
            "SELECT ",
            player_json!("t.player_id"),
            ", (SELECT banned FROM players WHERE id = t.player_id)
            FROM tokens t WHERE hash = ?"
        );
        let row: Option<(String, bool)> =
            sqlx::query_as(sql).bind(&token[..]).fetch_optional(&self.reader).await?;
        match row.ok_or(Code::BadToken)? {
            (_, true) => Err(Code::Banned.into()),
            (json, false) => Ok(Identity { player: parse(&json)?, token }),
        }
    }

    /// A guest called `name`, or by a name of the server's choice.
    pub async fn add_guest(&self, name: Option<Name>) -> Result<Session> {
        let id = ids::fresh();
        let mut tx = self.writer.begin().await?;
        let name = match name {
            Some(name) => check_free(&mut tx, &name).await.map(|()| name)?,
            None => free_guest_name(&mut tx).await?,
        };
        insert_player(&mut tx, &id, &name, "guest", None).await?;
        let token = issue_token(&mut tx, &id).await?;
        tx.commit().await?;
        let kind = catchme_protocol::PlayerKind::Guest;
        Ok(Session {
            player: Player { id, name: name.text, kind, level: None, rating: None },
            token,
        })
    }

    pub async fn rename_guest(&self, id: &str, name: &Name) -> Result<()> {
        let mut tx = self.writer.begin().await?;
        check_free(&mut tx, name).await?;
        set_name(&mut tx, id, name).await?;
        Ok(tx.commit().await?)
    }

    /// Stores the computer opponents that are new, each as its id and level.
    pub async fn add_computers(&self, computers: impl Iterator<Item = (String, u8)>) -> Result<()> {
        let mut tx = self.writer.begin().await?;
        for (id, level) in computers {
            insert_player(
                &mut tx,
                &id,
                &Name::new(&format!("Computer {level}"))?,
                "computer",
                Some(level),
            )
            .await?;
        }
        Ok(tx.commit().await?)
    }

    /// Another token, unless the one that asks for it has been revoked meanwhile.
    pub async fn add_token(&self, of: &Identity) -> Result<String> {
        let mut tx = self.writer.begin().await?;
        let valid = sqlx::query("SELECT 1 FROM tokens WHERE hash = ?").bind(&of.token[..]);
        valid.fetch_optional(&mut *tx).await?.ok_or(Code::BadToken)?;
        let token = issue_token(&mut tx, &of.player.id).await?;
        tx.commit().await?;
        Ok(token)
    }

    pub async fn tokens(&self, of: &Identity) -> Result<Vec<TokenInfo>> {
        let sql = "SELECT id, created_at, hash = ? FROM tokens WHERE player_id = ? ORDER BY created_at DESC";
        let rows = sqlx::query_as(sql)
            .bind(&of.token[..])
            .bind(&of.player.id)
            .fetch_all(&self.reader)
            .await?;
        Ok(rows
            .into_iter()
            .map(|(id, at, current)| TokenInfo { id, created_at: timestamp(at), current })
            .collect())
    }

    /// Revokes the token of that id, or else the one in use. Returns its hash.
    pub async fn revoke_token(&self, of: &Identity, id: Option<&str>) -> Result<Vec<u8>> {
        let sql = "DELETE FROM tokens WHERE player_id = ?1 AND iif(?2 IS NULL, hash = ?3, id = ?2) RETURNING hash";
        let mut tx = self.writer.begin().await?;
        let query = sqlx::query_scalar(sql).bind(&of.player.id).bind(id).bind(&of.token[..]);
        let hash = query.fetch_all(&mut *tx).await?.pop().ok_or(Code::NotFound)?;
        tx.commit().await?;
        Ok(hash)
    }

    /// Everybody's mutes and blocks, as who, whom and how far.
    pub async fn ignores(&self) -> Result<Vec<(String, String, Distance)>> {
        let rows: Vec<(String, String, bool)> =
            sqlx::query_as("SELECT * FROM ignores").fetch_all(&self.reader).await?;
        let distance = |blocked| if blocked { Distance::Blocked } else { Distance::Muted };
        Ok(rows.into_iter().map(|(who, whom, blocked)| (who, whom, distance(blocked))).collect())
    }

    pub async fn set_ignore(
        &self,
        who: &str,
        whom: &str,
        distance: Option<Distance>,
    ) -> Result<()> {
        let sql = match distance {
            Some(_) => "INSERT OR REPLACE INTO ignores VALUES (?1, ?2, ?3)",
            None => "DELETE FROM ignores WHERE player_id = ?1 AND other_id = ?2",
        };
        let blocked = distance == Some(Distance::Blocked);
        sqlx::query(sql).bind(who).bind(whom).bind(blocked).execute(&self.writer.pool).await?;
        Ok(())
    }
}

/// Refuses a name that looks like an account's or a computer opponent's.
pub(super) async fn check_free(tx: &mut Transaction, name: &Name) -> Result<()> {
    let sql = "SELECT EXISTS (SELECT 1 FROM players WHERE look_as_typed = ? AND kind IN ('account', 'bot', 'computer'))
        OR EXISTS (SELECT 1 FROM players WHERE look_in_capitals = ? AND kind IN ('account', 'bot', 'computer'))";
    let taken: bool = sqlx::query_scalar(sql)
        .bind(&name.as_typed)
        .bind(&name.in_capitals)
        .fetch_one(&mut **tx)
        .await?;
    if taken { Err(Code::NameTaken.into()) } else { Ok(()) }
}

pub(super) async fn free_guest_name(tx: &mut Transaction) -> Result<Name> {
    for _ in 0..100 {
        let name = Name::for_guest();
        match check_free(tx, &name).await {
            Err(error) if error.code == Code::NameTaken => {}
            checked => return checked.map(|()| name),
        }
    }
    Err(Code::NameTaken.into())
}

pub(super) async fn insert_player(
    tx: &mut Transaction,
    id: &str,
    name: &Name,
    kind: &str,
    level: Option<u8>,
) -> Result<()> {
    let sql =
        "INSERT INTO players (id, name, look_as_typed, look_in_capitals, kind, level, created_at)
        VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO NOTHING";
    let query =
        sqlx::query(sql).bind(id).bind(&name.text).bind(&name.as_typed).bind(&name.in_capitals);
    query.bind(kind).bind(level).bind(now()).execute(&mut **tx).await?;
    Ok(())
}

pub(super) async fn set_name(tx: &mut Transaction, id: &str, name: &Name) -> Result<()> {
    let sql = "UPDATE players SET name = ?, look_as_typed = ?, look_in_capitals = ? WHERE id = ? AND kind = 'guest'";
    let query =
        sqlx::query(sql).bind(&name.text).bind(&name.as_typed).bind(&name.in_capitals).bind(id);
    let renamed = query.execute(&mut **tx).await?.rows_affected() == 1;
    if renamed { Ok(()) } else { Err(Code::AlreadyRegistered.into()) }
}

pub(super) async fn issue_token(tx: &mut Transaction, player_id: &str) -> Result<String> {
    let token = ids::fresh_token();
    let sql = "DELETE FROM tokens WHERE hash IN
            (SELECT hash FROM tokens WHERE player_id = ?3 ORDER BY created_at DESC LIMIT -1 OFFSET ?5);
        INSERT INTO tokens VALUES (?1, ?2, ?3, ?4)";
    let query =
        sqlx::query(sql).bind(ids::hash_token(&token).to_vec()).bind(ids::fresh()).bind(player_id);
    query.bind(now()).bind(limits::TOKENS_PER_PLAYER as i64 - 1).execute(&mut **tx).await?;
    Ok(token)
}
