## What every page says of a shared device

not-me = Вы не { $name }?
playing-as = Вы здесь под именем { $name }.
sign-out-question = Выйти из аккаунта { $name }?
just-banned = Модератор закрыл игроку { $name } доступ к сайту. В неоконченных партиях засчитано техническое поражение.
