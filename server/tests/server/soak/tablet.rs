//! One browser that the crowd takes turns at. Each guest there sets homework, which must stay theirs
//! until they say that an account is them.

use std::collections::BTreeMap;

use super::*;
use crate::cookies::Jar;

/// The account that signs in there.
pub const TEACHER: &str = "Teacher";

#[derive(Default)]
pub struct Tablet {
    jar: Jar,
    /// For each set of homework that was made here, the ids of the players who may have it. There are
    /// two when the answer to bringing a guest was lost.
    authors: BTreeMap<String, Vec<String>>,
}

impl Client<'_> {
    pub async fn at_the_tablet(&mut self, deed: &str) -> Option<Value> {
        let mut tablet = self.world.tablet.try_lock().ok()?;
        let tablet = &mut *tablet;
        let next = match deed {
            "start anew at the tablet" => {
                let guest =
                    self.browse(tablet, "POST", "/guests", json!({})).await?["player"].take();
                let set =
                    self.browse(tablet, "POST", "/homework", json!({"title": "Mine"})).await?;
                tablet.authors.insert(text(&set["id"]), vec![text(&guest["id"])]);
                guest
            }
            "come back at the tablet" => {
                let device = self.browse(tablet, "GET", "/device", json!({})).await?;
                let id =
                    text(&device["guests"].as_array()?.choose(&mut self.random)?["player"]["id"]);
                self.browse(tablet, "POST", &format!("/device/guests/{id}"), json!({})).await?
            }
            "sign out at the tablet" => {
                let done = self.browse(tablet, "DELETE", "/sessions", json!({})).await?;
                assert_eq!(self.browse(tablet, "GET", "/me", json!({})).await, None);
                return Some(done);
            }
            "sign in at the tablet" => {
                let credentials = json!({"name": TEACHER, "password": PASSWORD});
                self.browse(tablet, "POST", "/sessions", credentials).await?["player"].take()
            }
            "bring the tablet's guest" => self.bring_guest(tablet).await?,
            _ => unreachable!("{deed}"),
        };
        let (me, own) = (
            self.browse(tablet, "GET", "/me", json!({})).await?,
            self.browse(tablet, "GET", "/homework?limit=100", json!({})).await?,
        );
        assert_eq!(me["id"], next["id"]);
        for (set, authors) in &tablet.authors {
            let is_listed = ids(&own["items"]).contains(set);
            let may_have_it = authors.contains(&text(&me["id"]));
            assert!(!is_listed || may_have_it, "{me} has {set}, which is another's");
            let is_lost = may_have_it && authors.len() == 1 && !is_listed && own["next"].is_null();
            assert!(!is_lost, "{me} has lost {set}");
        }
        Some(me)
    }

    /// Returns the account.
    async fn bring_guest(&self, tablet: &mut Tablet) -> Option<Value> {
        let guest = self
            .browse(tablet, "GET", "/me", json!({}))
            .await
            .filter(|me| me["kind"] == "guest")?;
        let (guest, teacher) = (text(&guest["id"]), self.world.teacher_id.get()?);
        let set_authors = |tablet: &mut Tablet, new: &[&String]| {
            for authors in tablet.authors.values_mut().filter(|authors| authors.contains(&guest)) {
                *authors = new.iter().map(|id| id.to_string()).collect();
            }
        };
        set_authors(tablet, &[&guest, teacher]);
        let credentials = json!({"name": TEACHER, "password": PASSWORD, "bring_guest": true});
        let mut session = self.browse(tablet, "POST", "/sessions", credentials).await?;
        set_authors(tablet, &[teacher]);
        Some(session["player"].take())
    }

    /// Like [`Client::call`], from a page in the tablet's browser.
    async fn browse(
        &self,
        tablet: &mut Tablet,
        method: &str,
        path: &str,
        body: Value,
    ) -> Option<Value> {
        let mut browser = self.person.clone();
        browser.token = None;
        let (cookies, origin) = (tablet.jar.header(), browser.origin());
        let headers = [("cookie", &*cookies), ("origin", &*origin)];
        let request = browser.request(method.parse().unwrap(), &format!("/api/v1{path}"), &headers);
        accepted(&tablet.jar.keep(self.send(request.json(&body)).await?))
    }
}
