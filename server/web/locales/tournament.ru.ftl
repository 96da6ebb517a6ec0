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
on-paper = На бумаге
round-number = Тур { $round } из { $rounds }
dated = { $status ->
    [open] Начало
   *[other] Окончен
    } { $date }
rank-among = { $rank }-е место из { $players }
usual-tournament-name = Турнир { $date }

## Codes and passes

code = Код
code-is = Код { $code }
pass-given = Это одноразовый код от организатора. Продолжайте на том устройстве, которым будете пользоваться.
use-code = Продолжить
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
part-early = { $on_paper ->
    [true] Вы в турнире! Он играется на бумаге.
   *[false] Вы в турнире! Не гасите экран: когда он начнётся, партия откроется сама.
    }
part-paper = Сыграйте на бумаге и сообщите результат организатору. Соперник: { $name }.
part-playing = Идёт ваша дуэль. Соперник: { $name }.
part-busy = Дуэль начнётся, как только закончится ваша другая партия. Соперник: { $name }.
part-awaiting = Дуэль начнётся, как только { $name } освободится.
part-seeking = Ищем вам следующего соперника…
part-between = { $on_paper ->
    [true] Когда начнётся следующий тур, здесь появится имя соперника.
   *[false] Когда начнётся следующий тур, партия откроется сама.
    }
part-late = Вы в турнире! Этот тур начался без вас, поэтому вы играете со следующего.
part-done = { $system ->
    [arena] Время вышло. Доигрываются последние дуэли.
   *[other] Это был ваш последний тур. Остальные доигрывают.
    }
part-bye = { $system ->
    [swiss] В этом туре вы без пары и получаете очко.
   *[other] В этом туре вы без пары.
    }
bye-meanwhile = Пока можно поиграть: следующая партия откроется сама.
bye-at-last = Это последний тур. Пока остальные доигрывают, можно поиграть.
part-paused = { $system ->
    [round_robin] Вы на паузе, но здесь каждый играет с каждым, поэтому следующая партия всё равно откроется сама.
   *[other] Вы на паузе. Пока не вернётесь в игру, новых партий не будет.
    }
part-held = Организатор поставил вас на паузу. { $system ->
    [round_robin] Попросите вернуть вас в игру, иначе каждая пропущенная дуэль будет проиграна.
   *[other] Попросите вернуть вас в игру.
    }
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

## Countdowns, and following a player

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
following-entrant = Вы следите за игроком { $name }. Каждая партия откроется сама.
stop-following = Не следить

## A tournament's game

rival-awaited = Ждём игрока { $name }. Если соперник не придёт за { $count } с, победа ваша.
duel-ended = Дуэль окончена, { $won }:{ $lost }
to-tournament = К турниру
review-after-round = Разбор партии откроется, когда закончится тур.
