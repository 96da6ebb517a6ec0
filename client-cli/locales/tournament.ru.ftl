## Tournaments

tournaments-title = Турниры
tab-current = Текущие
tab-finished = Прошедшие
code-prompt = Код турнира (6 цифр) или пропуск (8 цифр):
code-is-digits = В коде турнира шесть цифр, а в пропуске — восемь.
join-code = Код { $code }
count-entrants = { $count ->
    [one] { $count } игрок
    [few] { $count } игрока
   *[many] { $count } игроков
}
final-place = { $rank }-е место
is-rated = на рейтинг
organised-by = проводит { $name }
round-of = Тур { $round } из { $rounds }
duels-in-play = { $count ->
    [one] идёт { $count } дуэль
    [few] идут { $count } дуэли
   *[many] идёт { $count } дуэлей
}
starts-in = начало через { $left }
ends-in = до конца { $left }
next-round-in = следующий тур через { $left }
clocks-are-paused = часы остановлены
time-is-up = время вышло
page-of = Стр. { $page } из { $pages }
no-entrants = Здесь пока никого нет.
duel-bye = { $name }: тур без пары
duel-result = { $players }, { $one }:{ $other }

## Taking part in one

entry-prompt = Ваше имя в этом турнире:
name-is-required = Введите имя, чтобы остальные вас узнали.
entry-needs-name = Для участия нужно имя. Выполните: catchme tournament { $link } --join --as ИМЯ
awaiting-server = Ждём ответа сервера…
how-to-enter = Нажмите j, чтобы участвовать.
entry-is-closed = Запись закрыта, но партии можно смотреть.
how-to-come-back = Вы вышли из турнира. Нажмите j, чтобы вернуться.
you-left = Вы вышли из турнира.
you-entered = Вы участвуете под именем { $name }.
your-place = { $name }: { $rank }-е место, { $points ->
    [one] { $points } очко
    [few] { $points } очка
   *[many] { $points } очков
}
you-are-paused = Вы на паузе, и соперника вам не дадут. Нажмите r, чтобы продолжить.
await-start = Ждём начала. Ваша партия откроется сама.
await-round = Ждём следующего тура. Ваша партия откроется сама.
await-opponent = Ждём соперника. Ваша партия откроется сама.
await-end = Ждём окончания последних дуэлей.
await-resumption = Организатор приостановил турнир.
await-paper = Этот турнир проходит на бумаге. Результаты вносит организатор.
you-have-bye = { $system ->
    [swiss] В этом туре вы без пары и получаете очко.
   *[other] В этом туре вы без пары.
}
duel-is-on = Идёт ваша дуэль с игроком { $name }. Нажмите g, чтобы сесть за доску.
duel-is-on-paper = Ваш соперник — { $name }. Сыграйте на бумаге и сообщите счёт организатору.
duel-misses-you = Вас ждёт партия с игроком { $name }. Нажмите g, чтобы сесть за доску.
duel-awaits-you = Дуэль с игроком { $name } начнётся, когда вы доиграете другую партию.
duel-awaits-them = Ваша дуэль начнётся, когда { $name } доиграет другую партию.
ask-leave-tournament = Выйти из турнира? Начатая дуэль будет проиграна. (y/n)
ask-leave-duel = Уйдя, вы можете проиграть турнирную партию. Всё равно уйти? (y/n)
back-to-tournament = Возврат к турниру через { $seconds } с. Esc — остаться.
