## Failures

unreachable = Не удаётся связаться с сервером { $server }.
not-a-server = По адресу { $server } отвечает не сервер игры «Поймай меня, если сможешь».
no-tls = Не удаётся установить защищённое соединение с { $server }: { $cause }.
bad-certificate = Сертификат { $server } не заверен, просрочен или выдан на другое имя.
no-socket = Сервер { $server } не принимает WebSocket. Возможно, их не пропускает прокси перед ним.
bad-server = «{ $text }» — не адрес сервера. Пример адреса: https://example.org.
bad-link = «{ $text }» — не идентификатор и не ссылка на приглашение, партию или дом.
link-lost = Соединение потеряно.
io-failed = Ошибка ввода или вывода: { $cause }.
cannot-read = Не удаётся прочитать { $path }: { $cause }.
cannot-write = Не удаётся записать { $path }: { $cause }.
file-missing = такого файла нет
file-is-folder = это папка
needs-terminal = Этой команде нужен терминал. Остальные перечислены в `catchme --help`.
bad-profile = имя профиля — от 1 до 40 букв, цифр, «-» или «_»
bad-clock = укажите минуты и добавку в секундах, например 5+3 или 30s+0, либо «none»
bad-seconds = укажите число секунд
bad-moves = укажите номера стенок через запятую, например 1,4,8

## Identity

no-home = Нет домашней папки, где можно запомнить игрока. Задайте HOME или XDG_CONFIG_HOME.
keyring-damaged = Файл { $path } повреждён. Исправьте или удалите его либо выберите другой --profile.
signed-out = Сервер больше не принимает ваш вход под именем { $name }. Выполните `catchme sign-in`, а чтобы играть гостем — `catchme sign-out`.
token-revoked = Сервер завершил ваш сеанс.
guest-forgotten = Сервер не узнал вашего гостя, поэтому создан новый.
account-keeps-name = Вы вошли как { $name }, а --name переименовывает только гостей.
password = Пароль:
password-new = Новый пароль:
password-again = Ещё раз:
passwords-differ = Пароли не совпадают.
signed-in = Вы вошли как { $name }.
signed-off = Вы вышли из учётной записи { $name }.
not-signed-in = Вход не выполнен.
whoami = { $kind ->
    [guest] { $name }, гость
   *[account] { $name }, вход выполнен
}
tally = { $role }: побед { $won }, поражений { $lost }
you = Вы

## Houses, lists and searches

notice = Обратите внимание: { $text }
uploaded =
    Дом сохранён как { $id }. Проверьте, тот ли это план.
    Сыграть в нём:  catchme host { $id }
    Опубликовать:   catchme house publish { $id }
published = Дом «{ $name }» теперь в общем списке.
withdrawn = Дом «{ $name }» убран из общего списка.
house-renamed = Теперь дом называется «{ $name }».
house-deleted = Дом «{ $name }» удалён. В сыгранных партиях его план останется.
house-builtin = встроенный
house-unlisted = не опубликован
list-empty = Ничего не найдено.
list-more = Чтобы продолжить список, добавьте --after { $next }
searching = Идёт перебор. Позиций за { $seconds } с: { $nodes }
out-of-time = Неизвестно: перебору не хватило времени. Увеличьте --time.
wall-number = Стенка { $wall }
score = оценка { $score }
hint = Идите через стенку { $wall }.

## The lobby

section-play = Играть
section-unfinished = Ваши партии
section-open = Ждут соперника
section-live = Сейчас играют
section-finished = Ваши последние партии
no-lobbies = Сейчас никто не ждёт.
start-host = Создать партию
start-host-about = для друга или для любого желающего
start-computer = Сыграть с компьютером
start-computer-about = шесть уровней, от Новичка до Гения
start-pair = Быстрый подбор
start-pair-about = дуэль в доме, которого никто не видел
start-local = Вдвоём за клавиатурой
start-local-about = без сети, по очереди
your-turn = Ваш ход!
standing-live = идёт, { $moves }
host-plays = автор — { $role }
kind-single = Одна партия
kind-duel = Дуэль
kind-rated = Дуэль на рейтинг
field-house = Дом
field-role = Ваша роль
field-clock = Часы
field-level = Уровень
field-kind = Формат
field-private = Для кого
field-watchers = Зрители
anybody = Для всех
anybody-watches = Кто угодно
by-link = Только по ссылке
house-is-a-surprise = Дом появится, когда начнётся партия.

## Waiting

connecting = Подключение…
reconnecting = Переподключение…
waiting-for-guest = Ждём соперника…
waiting-for-pair = Ищем соперника…
waiting-for-start = Ждём начала партии…
about-pairing = { $clock }. Две партии в новом доме, по одной в каждой роли.
send-link = Отправьте ссылку: { $link }
left-open = Приглашение в силе: { $link }
game-link = Эта партия: { $link }
how-to-join = Ссылка открывается в браузере или командой `catchme join ССЫЛКА`. Второму игроку на этом компьютере нужен `--profile ИМЯ`.
link-is-local = Она работает только на этом компьютере. Чтобы позвать других, запустите сервер с `--listen 0.0.0.0:8080` и укажите в --server сетевой адрес компьютера.
computer-offered = Пока никого нет. Нажмите c, чтобы сыграть с компьютером уровня { $level }, или подождите ещё.
lobby-closed = { $reason ->
    [expired] Никто не пришёл, и срок приглашения истёк.
    [cancelled] Приглашение отменено.
   *[withdrawn] Приглашение снято.
}
seek-closed = { $reason ->
    [expired] Соперник не нашёлся.
   *[cancelled] Поиск соперника отменён.
}

## A game

you-are = Вы — { $role }
you-watch = Вы зритель
duel-game = { $kind }, партия { $game } из 2
duel-score = побед: { $score }
away = не в сети
your-move = Ваш ход, { $role }: { $choice }
their-move = { $role ->
    [gangster] Ход Гангстера.
   *[sheriff] Ход Шерифа.
}
move-pending = Идём через стенку { $wall }…
not-legal = Через стенку { $wall } сейчас не пройти. Можно через: { $legal }
not-sent = Не отправлено: нет связи. Повторите, когда она вернётся.
looking-back = На доске ход { $ply } из { $last }. End вернёт к партии.
ask-surrender = Стенка { $wall } ведёт прямо к Шерифу, это поражение. Всё равно идти? (y/n)
ask-resign = Сдаться? (y/n)
ask-abort = Отменить партию? (y/n)
ask-leave-timed = Ваши часы не остановятся. Всё равно уйти? (y/n)
ask-leave-offline = Эта партия нигде не сохранится. Всё равно уйти? (y/n)
first-move-within = На первый ход: { $seconds } с.
claim-in = Соперника нет. Победу можно будет забрать через { $seconds } с.
claim-now = Соперника нет. Нажмите w, чтобы забрать победу.
offer-takeback = { $side ->
    [mine] Вы попросили вернуть ход.
   *[theirs] Соперник просит вернуть ход. Разрешить? (y/n)
}
offer-rematch = { $side ->
    [mine] Вы предложили реванш.
   *[theirs] Соперник предлагает реванш. Играть? (y/n)
}
last-game = Прошлая партия. { $ending }
other-game-began = Началась другая ваша партия. Она в разделе «Ваши партии» главного экрана.
chat-prompt = Сказать:
saved = Сохранено в { $path }

## Replay

replay-title = Разбор
replay-trying = Пробуем другие ходы
replay-ply = Ход { $ply } из { $last }
analysing = Идёт анализ…
unfinished = Партия не окончена.
try-move = Попробовать { $choice }
wins = При идеальной игре побеждает { $role }.
wins-in = { $role } побеждает за { $count ->
    [one] { $count } ход.
    [few] { $count } хода.
   *[many] { $count } ходов.
}
probably-wins = Вероятно, побеждает { $role } (это оценка).
mistake = { $role ->
    [gangster] Ход { $ply }: стенкой { $wall } Гангстер упустил победу.
   *[sheriff] Ход { $ply }: стенкой { $wall } Шериф упустил победу.
} Лучше: { $better }
probable-mistake = { $role ->
    [gangster] Ход { $ply }: стенка { $wall } — вероятно, ошибка Гангстера.
   *[sheriff] Ход { $ply }: стенка { $wall } — вероятно, ошибка Шерифа.
} Лучше: { $better }
no-mistakes = В этой партии никто не упустил победу.
every-wall-loses = Любая стенка проигрывает.
every-wall-wins = Любая стенка выигрывает.
walls-that-win = { $count ->
    [one] Выигрывает { $count } стенка из { $of }: { $walls }
    [few] Выигрывают { $count } стенки из { $of }: { $walls }
   *[many] Выигрывают { $count } стенок из { $of }: { $walls }
}
best-line = Лучше всего: { $walls }
estimate = Оценка. { $advice }

## Keys

too-small = Увеличьте окно.
legend =
    Пройдите через свободную стенку там, где стоите: наберите её номер или щёлкните по ней. Гангстер (Г) побеждает, когда у Шерифа [Ш] не осталось стенок. Он проигрывает, если их нет у него самого или если он вошёл к Шерифу.
    ━━ можно пройти сейчас    ┄×┄ уже пройдена
key-abort = отменить
key-accept = согласиться
key-autoplay = автопоказ
key-back-to-game = назад к партии
key-begin = начать
key-best = лучший ход
key-cancel = отмена
key-change = изменить
key-chat = чат
key-choose = выбрать
key-claim = забрать победу
key-cross = пройти
key-decline = отказать
key-ends = первый и последний ход
key-exit = выход
key-help = справка
key-leave = уйти
key-leave-open = уйти, оставив приглашение на сутки
key-next-game = следующая партия
key-next-mistake = к ошибке
key-no = нет
key-open = открыть
key-play-computer = сыграть с компьютером
key-rematch = реванш
key-resign = сдаться
key-review = разбор
key-save = сохранить
key-send = отправить
key-step = по ходам
key-takeback = вернуть ход
key-try-wall = своя стенка
key-wall = стенка
key-withdraw = отозвать
key-yes = да
