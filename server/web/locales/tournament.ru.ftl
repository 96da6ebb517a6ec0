## Tournaments in lists

page-tournaments = Турниры
page-organise = Провести турнир
page-join = Ввести код
tournaments-note = Для класса, кружка или всех желающих. Провести турнир может каждый, аккаунты не нужны.
your-tournaments = Ваши турниры
current-tournaments = Сейчас и скоро
finished-tournaments = Прошедшие
no-tournaments = Открытых турниров сейчас нет.
count-rounds = { $count ->
    [one] { $count } тур
    [few] { $count } тура
   *[many] { $count } туров
    }
count-players = { $count ->
    [one] { $count } участник
    [few] { $count } участника
   *[many] { $count } участников
    }
rated-tournament = рейтинговый
round-number = Тур { $round } из { $rounds }
dated = { $status ->
    [open] Начало
   *[other] Окончен
    } { $date }
rank-among = { $rank }-е место из { $players }

## Making a tournament

terms-name = Название турнира
usual-tournament-name = Турнир { $date }
terms-system = Кто с кем играет
system-swiss-note = Лучший выбор для урока. В каждом туре встречаются те, у кого примерно поровну очков.
system-round_robin-note = Каждый играет с каждым. Участников не больше 16, и опоздавшие вступить не смогут.
system-arena-note = Пока идёт время, кто освободился, сразу получает соперника. Можно приходить и уходить.
terms-rounds = Число туров
rounds-by-players = По числу участников
terms-duration = Сколько минут идёт арена
fresh-houses-note = В каждом туре будет свой дом.
terms-audience = Кто может участвовать
entry-link = По ссылке или коду
entry-anybody = Все желающие
entry-link-note = Турнира, его партий и имён участников не будет в общих списках.
entry-anybody-note = Турнир появится на главной странице, и смотреть его партии смогут все.
terms-start = Время начала, если турнир должен идти сам
start-by-hand-note = Если время не указано, каждый тур вы начинаете кнопкой.
start-timed-note = Турнир начнётся в это время и дальше пойдёт без вас.
terms-bots = Допускать ботов
terms-rated = Рейтинговый: только с аккаунтами, в домах, которых никто не видел
create-tournament = Создать турнир

## Codes and passes

code = Код
code-is = Код { $code }
code-note = Введите цифры, которые показывает организатор.
pass-given = Это одноразовый код от организатора. Продолжайте на том устройстве, которым будете пользоваться.
use-code = Продолжить
error-code-length = В коде турнира шесть цифр, а в коде для другого устройства восемь.
seat-of = { $name }: переход на другое устройство
pass-how = Отсканируйте код другим устройством или откройте на нём { $address } и введите цифры.
pass-lasts = Код одноразовый и действует { $minutes } мин.
pass-seat-note = Очки и начатая партия перейдут на то устройство.
pass-organiser-note = Кто его введёт, сможет вести турнир, поэтому не показывайте его на проекторе.
only-this-computer = На других устройствах этот адрес не откроется: сервер доступен только с этого компьютера.

## A player's part

enter-tournament = Участвовать
you-enter-as = Вы будете играть под именем { $name }.
rated-needs-account = Это рейтинговый турнир, поэтому участникам нужен аккаунт.
tournament-full = В турнире не осталось мест.
own-score = { $rank }-е место · { $points ->
    [one] { $points } очко
    [few] { $points } очка
   *[many] { $points } очков
    }
part-early = Вы в турнире! Не гасите экран: когда он начнётся, партия откроется сама.
part-playing = Идёт ваша дуэль. Соперник: { $name }.
part-busy = Дуэль начнётся, как только закончится ваша другая партия. Соперник: { $name }.
part-awaiting = Дуэль начнётся, как только { $name } освободится.
part-seeking = Ищем вам следующего соперника…
part-between = Когда начнётся следующий тур, партия откроется сама.
part-done = Это был ваш последний тур. Остальные доигрывают.
part-bye = { $system ->
    [swiss] В этом туре вы без пары и получаете очко.
   *[other] В этом туре вы без пары.
    }
bye-meanwhile = Пока можно поиграть: следующая партия откроется сама.
bye-at-last = Это последний тур. Пока остальные доигрывают, можно поиграть.
part-paused = Вы на паузе. Пока не вернётесь в игру, новых партий не будет.
part-held = Организатор поставил вас на паузу. Попросите вернуть вас в игру.
part-withdrawn = Вы вышли из турнира.
part-removed = Организатор исключил вас из турнира.
part-finished = Турнир окончен.
part-ranked = Турнир окончен. У вас { $rank }-е место из { $players }.
to-own-game = К своей партии
solve-puzzle = Решить задачу
pause-playing = Пауза
resume-playing = Вернуться в игру
pause-later = Пауза после этой дуэли
resume-later = Отменить паузу
leave-tournament = Выйти из турнира
leave-question = { $status ->
    [open] Выйти из турнира?
   *[other] Выйти из турнира? Если у вас идёт дуэль, она будет проиграна.
    }
enter-again = Вернуться в турнир
see-results = Посмотреть итоги

## A tournament's page

due-in = { $what ->
    [start] До начала
    [round] До следующего тура
   *[end] До конца
    } { $time }
due-now = { $what ->
    [end] Последние дуэли
   *[other] Вот-вот начнётся
    }
due-but-too-few = Нужны хотя бы два игрока
entrants = Участники
entry-number = №
no-entrants = Пока никого нет.
standings = Таблица
how-ranked = Как распределяются места
rows-before = Выше
rows-after = Ниже
rows-shown = { $from }–{ $to } из { $players }
round-duels-running = Пары тура
round-duels-finished = Последний тур
arena-duels = Сейчас играют
no-duels = Сейчас никто не играет.
no-duels-yet = Дуэлей пока не было.
no-opponent = без пары
duel-waits = ждём игрока
watch-duel = Смотреть
game-number = Партия { $number }
to-projector = Показать на проекторе
to-wall = Все доски
to-results = Итоги
follow-entrant = Следить за партиями
following-entrant = Вы следите за игроком { $name }. Каждая партия откроется сама.
stop-following = Не следить

## Running a tournament

you-organise = Вы ведёте этот турнир
begin-round = Начать тур { $round }
begin-arena = Начать арену
start-when-ready = Начинайте, когда все соберутся.
round-is-over = Все дуэли этого тура сыграны.
duels-in-play = { $count ->
    [one] Идёт { $count } дуэль.
    [few] Идут { $count } дуэли.
   *[many] Идёт { $count } дуэлей.
    }
tournament-link = Ссылка на турнир
switch-locked = Закрыть вход
switch-chat = Чат в партиях
play-too = Тоже играть
other-device = Вести с другого устройства
end-tournament = Завершить турнир
end-question = Завершить турнир сейчас? Недоигранные партии отменятся, и таблица станет окончательной.
organiser-hint = Нажмите на имя участника, чтобы переименовать его, поставить на паузу, исключить или пересадить за другое устройство.
rename-entrant = Переименовать
hold-entrant = Поставить на паузу
bring-back = Вернуть в игру
move-seat = Пересадить за другое устройство
remove-entrant = Исключить
remove-question = { $status ->
    [open] Исключить игрока { $name } из турнира?
   *[other] Исключить игрока { $name } из турнира? Начатая дуэль будет проиграна.
    }
end-game = Завершить партию
ruling-title = Завершить партию: { $one } — { $other }
ruling-note = { $game ->
    [0] Дуэль ещё не началась. Тот, кого вы выберете, выиграет её 2:0.
    [1] Это первая партия дуэли. Если назвать победителя, начнётся вторая.
   *[other] Это вторая партия дуэли. Очко за неё получит тот, кого вы выберете.
    }
award = Побеждает { $name }
award-nobody = Отменить партию и закончить дуэль

## A tournament's game

rival-awaited = Ждём игрока { $name }. Если соперник не придёт за { $count } с, победа ваша.
duel-ended = Дуэль окончена, { $won }:{ $lost }
to-tournament = К турниру
review-after-round = Разбор партии откроется, когда закончится тур.
