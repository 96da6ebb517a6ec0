//! How pupils sign in, and what a teacher can do to their sign-ins.
//!
//! A pupil has no password. They have a printed *card*, and while their class is open for a lesson, its
//! code lets them tap their own name. Both are digits, which are typed alike in every alphabet.

use catchme_protocol::{ClassId, GivenAccount, OpenClass, PlayerId, PupilAccount, Session};

use super::{Accounts, sql};
use crate::base::client::Client;
use crate::base::error::{Code, Result};
use crate::base::guesses::without_padding;
use crate::base::names::Name;
use crate::db::{Tx, Written};
use crate::features::players;

impl Accounts {
    /// Takes it that the class is at its teacher's address, where its own cards and code then work
    /// however many wrong ones have been typed.
    pub fn note_classroom(&self, class: &ClassId, teacher: &Client) {
        self.pupil_guesses.lock().note_classroom(class.clone(), teacher.network);
    }

    pub fn forget_idle(&self) {
        self.pupil_guesses.lock().forget_idle();
    }

    pub(super) async fn sign_in_by_card(&self, client: &Client, typed: &str) -> Result<Session> {
        let card = without_padding(typed);
        let class = sql::pupils::class_with_card(&self.db, &card).await?;
        self.judge_guess(client, class, Code::WrongCard)?;
        sql::pupils::sign_in_by_card(&self.db, card).await
    }

    pub(super) async fn sign_in_by_class_code(
        &self,
        client: &Client,
        typed: &str,
        pupil: PlayerId,
    ) -> Result<Session> {
        let class = self.follow_class_code(client, typed).await?;
        sql::pupils::sign_in_by_name(&self.db, class, pupil).await
    }

    /// The names that the code of an open class offers.
    pub(super) async fn open_class(&self, client: &Client, typed: &str) -> Result<OpenClass> {
        let class = self.follow_class_code(client, typed).await?;
        sql::pupils::describe_open_class(&self.db, &class).await
    }

    /// A closed class's code is refused like a wrong one, so a guess is of use only during a lesson.
    async fn follow_class_code(&self, client: &Client, typed: &str) -> Result<ClassId> {
        let class = sql::pupils::open_class_with_code(&self.db, &without_padding(typed)).await?;
        self.judge_guess(client, class, Code::ClassClosed)
    }

    /// `found` is the class that the client's digits lead to. Without one, they get `refusal`.
    fn judge_guess(
        &self,
        client: &Client,
        found: Option<ClassId>,
        refusal: Code,
    ) -> Result<ClassId> {
        let mut guesses = self.pupil_guesses.lock();
        guesses.check(client, found.as_ref())?;
        if found.is_none() {
            guesses.count_wrong_code(client);
        }
        Ok(found.ok_or(refusal)?)
    }

    /// Turns a pupil into an account, and signs them out everywhere. `prepare` is called first, in the
    /// same transaction, and can refuse.
    pub async fn register_pupil(
        &self,
        teacher: &Client,
        pupil: PlayerId,
        account: PupilAccount,
        prepare: impl FnOnce(&Tx) -> Written<()> + Send + 'static,
    ) -> Result<GivenAccount> {
        let name = Name::new(&account.name)?;
        self.rates.sign_ups.check(&teacher.network)?;
        let password_hash = self.passwords.hash(teacher, account.password).await?;
        let registering =
            sql::pupils::register(&self.db, pupil.clone(), name, password_hash, prepare);
        let (recovery_code, renamings) = registering.await?;
        self.announce_sign_out(&pupil, None).await;
        for order in renamings {
            self.orders.obey_now(order).await;
        }
        Ok(GivenAccount { player: players::find(&self.db, &pupil).await?, recovery_code })
    }
}
