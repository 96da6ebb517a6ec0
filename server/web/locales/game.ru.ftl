## A game

game-between = { $gangster } — { $sheriff }
game-live = Идёт
your-turn = Ваш ход
to-move = Ходит { $role ->
    [gangster] Гангстер
   *[sheriff] Шериф
    }
winner = Победил { $role ->
    [gangster] Гангстер
   *[sheriff] Шериф
    }
move-sentence = { $role ->
    [gangster] Гангстер
   *[sheriff] Шериф
    }: стенка { $wall }, { $to }.
start-position = Начало: оба на улице.
move-pending = Отправляем ход…
move-undone = Ваш ход не принят.
away = нет на месте
player-left = { $name } не в игре.
player-here = { $name } в игре.
opponent-awaited = { $name } пока не здесь. Партия ждёт вас обоих в разделе «Ваши партии».
held-title = Ждём соперника
held-title-spectator = Ждём игроков
held = { $name } пока не здесь. Часы пойдут, когда вы оба будете за доской. Если уйдёте, мы вас позовём.
held-spectator = Часы пойдут, когда оба игрока будут за доской.
move-by = Срок: { $date }
deadline-near = На этот ход осталось всего { $time }. Поторопитесь, иначе время выйдет.
time-short = Осталось десять секунд.
first-move-in = На первый ход осталось { $count } с.
claim-in = Соперник ушёл. Победу можно будет забрать через { $count } с.
claim-now = Соперник ушёл. Заберите победу или подождите.
claim = Забрать победу
clocks-held = Часы остановлены после сбоя.
game-paused-hint = Часы стоят, и ходить нельзя, пока организатор не снимет паузу.
game-goes-on = Партия продолжается.
game-awaits-you = Партия ждёт вашего хода.
game-awaits-move = Первый ход можно сделать уже сейчас.
abort = Отменить партию
resign = Сдаться
resign-question = Сдать партию?
takeback = Вернуть ход
take-back = Вернуть ход
takeback-asked = Соперник просит вернуть ход.
takeback-sent = Вы попросили вернуть ход.
takeback-declined = Соперник не согласен вернуть ход.
takeback-withdrawn = Соперник больше не просит вернуть ход.
taken-back = Ход возвращён.
game-restored = Сайт восстановлен из резервной копии, и партия вернулась к сохранённому в ней положению.
rematch = Реванш
rematch-asked = Соперник предлагает реванш.
rematch-sent-timed = Вы предложили реванш. Если уйдёте, предложение отменится.
rematch-sent-slow = Вы предложили реванш. Предложение дождётся ответа и без вас.
rematch-lapsed = Пока вас не было, предложение реванша отменилось.
rematch-left = Соперник ушёл, и предложение реванша отменилось.
rematch-declined = Соперник отказался от реванша.
rematch-withdrawn = Соперник больше не предлагает реванш.
rematch-building = Для реванша строится новый дом…
new-game = Новая партия
play-again = Сыграть ещё
new-game-question = Начать новую партию? Эта не сохранится.
next-opponent = Дальше: { $name }
next-house = Следующий дом
next-game = Следующая партия
back-to-live = К текущему ходу
duel-game = Дуэль, партия { $game } из 2
rated-duel-game = Рейтинговая дуэль, партия { $game } из 2
duel-score = { $count ->
    [one] { $count } победа
    [few] { $count } победы
   *[many] { $count } побед
    }
duel-drawn = Дуэль закончилась вничью, 1:1.
you-won-why = { $reason ->
    [caught] Гангстер сам пришёл к вам в руки.
    [escaped] Вы ушли от погони: у Шерифа не осталось стенок.
    [trapped] Вы заперли Гангстера: стенок у него не осталось.
    [cornered] Вы настигли Гангстера, а стенок у него не осталось.
    [resigned] Соперник сдался.
    [timeout] У соперника вышло время.
    [ruling] Победа присуждена вам решением организатора.
   *[abandoned] Вам засчитана техническая победа.
    }
you-lost-why = { $reason ->
    [caught] Вы сами пришли в руки Шерифу.
    [escaped] Гангстер ушёл: у вас не осталось стенок.
    [trapped] Вы заперты: стенок у вас не осталось.
    [cornered] Шериф настиг вас, а стенок у вас не осталось.
    [resigned] Вы сдались.
    [timeout] У вас вышло время.
    [ruling] Победа присуждена сопернику решением организатора.
   *[abandoned] Сопернику засчитана техническая победа.
    }
game-won = Вы победили!
game-lost = Вы проиграли
game-won-by = Побеждает { $name }
game-off = Партия отменена
first-game-won = Первая партия за вами
first-game-lost = Первая партия проиграна
first-game-won-by = В первой партии побеждает { $name }
duel-won = Дуэль за вами, 2:0!
duel-lost = Дуэль проиграна, 0:2
duel-won-by = В дуэли побеждает { $name }, 2:0
watched-by-link = Смотреть можно только по ссылке
watched-by-anybody = Смотреть могут все
sound = Звук
download-record = Скачать запись
chat = Чат
chat-players = Чат игроков
chat-spectators = Чат зрителей
chat-prompt = Ваше сообщение
chat-send = Отправить
spectator = зритель
mute = Заглушить
mute-player = Заглушить: { $name }
muted = Сообщения игрока { $name } скрыты. Вернуть их можно на странице аккаунта.
block = Заблокировать
unmuted = Снова слышать
unblocked = Разблокировать
