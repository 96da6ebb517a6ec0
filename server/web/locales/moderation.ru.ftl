
## Moderation

mod-reports = Жалобы
mod-players = Игроки
mod-log = Журнал
mod-invitations = Приглашения
mod-status = Состояние
mod-none = Пока ничего.

## Reports

subject-message = Сообщение
subject-name = Имя
subject-house = Дом
subject-study = Студия
subject-player = Поведение
mod-reporter = Автор жалобы:
mod-closed = закрыта
mod-hidden = скрыто
mod-open-study = Открыть студию в нынешнем виде
mod-no-reports = Открытых жалоб нет. Новые появятся здесь.
mod-no-closed = За последние 90 дней закрытых жалоб нет.
mod-show-open = Открытые жалобы
mod-show-closed = Закрытые жалобы

## Acts

mod-hide = Скрыть
mod-hide-this = Скрыть: { $what }
do-hide_message = Скрыть сообщение
do-hide_house = Скрыть дом
do-hide_study = Скрыть студию
do-rename = Переименовать
do-silence = Запретить писать
do-ban = Забанить
do-reset_password = Сбросить пароль
do-close_report = Закрыть жалобу
ask-rename = Переименовать игрока { $name }
ask-silence = Запретить игроку { $name } писать в чат
ask-ban = Забанить игрока { $name }? Неоконченные партии будут проиграны, даже если вы это отмените.
ask-reset_password = Сбросить пароль игроку { $name }? Прежний пароль и код восстановления перестанут действовать, а входить придётся заново.
ask-revoke = Отозвать приглашение «{ $label }»? Ссылка перестанет работать, а все, кто по ней пришёл, перестанут быть участниками.
mod-new-name = Новое имя
mod-rename-note = Оставьте поле пустым, и имя будет нейтральным. Входить в аккаунт можно и под прежним.
mod-how-long = На какой срок
mod-password = Новый пароль игрока { $name }
mod-password-once = Передайте этот пароль владельцу. Больше он показан не будет.
mod-undone-notice = Отменено.

## The log

act-hide_message = Сообщение скрыто
act-hide_house = Дом скрыт
act-hide_study = Студия скрыта
act-rename = Имя изменено
act-silence = Запрет писать
act-ban = Бан
act-reset_password = Пароль сброшен
act-close_report = Жалоба закрыта
act-invite = Приглашение создано
act-revoke_invitation = Приглашение отозвано
act-add_moderator = Модератор назначен
act-remove_moderator = Модератор снят
act-end_tournament = Турнир завершён
act-undoing = Отмена: «{ $what }»
mod-undone = отменено
mod-operator = Администратор

## Players

mod-search = Имя или идентификатор игрока
mod-found = Найдены
mod-newest = Самые новые
mod-moderator = модератор
mod-banned = забанен
mod-silenced = не может писать до { $date }
mod-since = Здесь с { $date }
mod-invited = Приглашение: { $label }
mod-lines = Последние сообщения
mod-studies = Студии
mod-acts = Действия модераторов

## Invitations

mod-invitations-note = По ссылке может войти любой, у кого она есть. Создайте свою для каждого класса или группы, чтобы отзывать их по отдельности.
mod-open-site = Сайт открыт для всех. Приглашения нужны, только если администратор запустит его с флагом --members-only.
mod-label = Для кого
mod-label-example = 5 «Б» класс
mod-invite = Создать приглашение
mod-no-invitations = Приглашений пока нет.
mod-members = Участников: { $count }
mod-qr = Показать QR-код
mod-revoked = отозвано
mod-restore = Вернуть

## Status

status-online = Людей в сети
status-sockets = Подключений
status-live_games = Идёт партий
status-games = Всего партий
status-players = Всего игроков
status-open_reports = Открытых жалоб
status-database = База данных
status-disk = Диск
status-backup = Последняя резервная копия
status-version = Версия
status-free = свободно { $free } из { $all }
status-ago = { $age } назад ({ $date })
status-never = Нет
status-unknown = Неизвестно
status-failing = Сервер не может писать в базу данных, и все партии стоят. Срочно сообщите администратору.
status-disk-full = Диск почти заполнен. Когда место кончится, партии остановятся. Сообщите администратору.
status-no-backup = Резервных копий ещё не было. Если диск откажет, всё пропадёт. Сообщите администратору.
status-old-backup = Последней резервной копии больше двух дней. Сообщите администратору.
