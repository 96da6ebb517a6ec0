## Failures

unreachable = Не удаётся связаться с сервером { $server }.
not-a-server = По адресу { $server } отвечает не сервер игры «Поймай меня, если сможешь».
no-tls = Не удаётся установить защищённое соединение с { $server }: { $cause }.
bad-certificate = Сертификат { $server } не заверен, просрочен или выдан на другое имя.
no-socket = Сервер { $server } не принимает WebSocket. Возможно, их не пропускает прокси перед ним.
bad-server = «{ $text }» — не адрес сервера. Пример адреса: https://example.org.
bad-link = «{ $text }» — не идентификатор и не ссылка на приглашение, партию, дом или турнир.
connection-lost = Соединение потеряно.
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
bad-days = укажите 1, 3, 7 или 14
house-elsewhere = Этот дом и этот игрок — на разных серверах.

## Identity

no-home = Нет домашней папки, где можно запомнить игрока. Задайте HOME или XDG_CONFIG_HOME.
identity-file-damaged = Файл { $path } повреждён. Исправьте или удалите его либо выберите другой --profile.
signed-out = Сервер больше не принимает ваш вход под именем { $name }. Выполните `catchme sign-in`, а чтобы играть гостем — `catchme sign-out`.
just-banned = Модератор закрыл вам доступ к серверу. В неоконченных партиях засчитано техническое поражение.
token-revoked = Сервер завершил ваш сеанс.
guest-forgotten = Сервер не узнал вашего гостя, поэтому создан новый.
account-keeps-name = Вы вошли как { $name }, а --name переименовывает только гостей.
password = Пароль:
password-new = Новый пароль:
password-again = Ещё раз:
passwords-differ = Пароли не совпадают.
signed-in = Вы вошли как { $name }.
signed-off = Вы вышли из учётной записи { $name }.
recovery-prompt = Код восстановления:
recovery-code = Ваш код восстановления:
recovery-advice = Запишите его: он показывается только один раз. Если забудете пароль, с ним можно задать новый.
now-member = Вы приняты под именем { $name }. Чтобы играть, выполните `catchme --server { $server }`.
reported = Жалоба передана модераторам. Спасибо.
proxy-too-large = Прокси перед сервером не принимает такие большие запросы. Сообщите администратору сайта.
not-signed-in = Вход не выполнен.
whoami = { $kind ->
    [guest] { $name }, гость
   *[account] { $name }, вход выполнен
}
tally = { $role }: побед { $won }, поражений { $lost }
you = Вы
name-prompt = Имя:
account-sign-in = Войти
account-sign-in-about = если учётная запись у вас уже есть
account-register = Зарегистрироваться
account-register-about = сохранить партии и получить рейтинг
account-sign-out = Выйти
account-sign-out-about = и уступить место гостю
account-results = Ваши результаты
account-results-about = в каждой роли
ask-sign-out = Выйти из учётной записи? (y/n)
section-settings = Настройки
setting-challenges = Кто может вас вызвать
challenges-from = { $who ->
    [followed] Только ваши подписки
   *[anybody] Кто угодно
}
setting-hidden = В поиске и списках «в сети»
you-are-hidden = Не показывать
you-are-shown = Показывать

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
house-is-hidden = скрыт модератором
house-is-deleted = удалён
list-empty = Ничего не найдено.
list-more = Чтобы продолжить список, добавьте --after { $next }
loading = Загрузка…
not-loaded = Не удалось получить список.
search-prompt = Найти:
history-title = Партии
tab-games = Все
tab-won = Победы
tab-lost = Поражения
tab-everybody = Всех игроков
houses-title = Дома
tab-builtin = Встроенные
tab-published = Опубликованные
tab-own = Ваши
tab-found = Поиск: { $text }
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
somebody = Кто-то
no-lobbies = Сейчас никто не ждёт.
start-host = Создать партию
start-host-about = для друга или для любого желающего
start-computer = Сыграть с компьютером
start-computer-about = шесть уровней, от Новичка до Гения
start-pair = Быстрый подбор
start-pair-about = с любым, кто выбрал те же часы
start-local = Вдвоём за клавиатурой
start-local-about = без сети, по очереди
your-turn = Ваш ход!
standing-live = идёт, { $moves }
host-plays = автор — { $role }
you-play = вы — { $role }
kind-single = Одна партия
kind-duel = Дуэль
kind-any = Любая без рейтинга
kind-rated-if-possible = Рейтинг, если можно
kind-rated = Дуэль на рейтинг
kind-tournament = Турнир
field-house = Дом
field-role = Ваша роль
field-clock = Часы
field-level = Уровень
field-kind = Формат
field-private = Для кого
field-start = Начало
no-head-start = С улицы
field-watchers = Зрители
anybody = Для всех
anybody-watches = Кто угодно
by-link = Только по ссылке
house-is-a-surprise = Дом появится, когда начнётся партия.

## The inbox and challenges

inbox-title = Входящие
inbox-badge = Входящие (i): { $count }
inbox-empty = Вас ничто не ждёт. Здесь появятся вызовы, предложения реванша, результаты и партии, где ваш ход.
section-waiting = Ждут вас
section-answers = Не приняты
section-sent = Ваши вызовы
inbox-challenge = Вызов: { $terms }
inbox-rematch = Предлагает реванш: { $pace }
inbox-ended = { $verdict ->
    [won] Вы выиграли ({ $result })
    [lost] Вы проиграли ({ $result })
   *[aborted] { $result }
}
inbox-started = Партия началась: { $pace }
inbox-turn = Ваш ход: { $pace }
inbox-due = Ваш ход: осталось { $left }
inbox-urgent = Ваш ход: осталось всего { $left }!
news-challenge = { $name } вызывает вас на игру.
news-rematch = { $name } предлагает реванш.
news-accepted = { $name } принимает ваш вызов.
news-started = Началась ваша партия с игроком { $name }.
news-turn = Ваш ход в партии с игроком { $name }.
news-urgent = Истекает время на ход в партии с игроком { $name }.
urgent-game-with = Вас ждёт партия с часами, соперник — { $name }!
urgent-game-begun = Началась ваша партия!
urgent-game-keys = Нажмите g:
urgent-game-keys-typing = Esc, затем g:
no-next-game = Другие партии вас не ждут.
challenge-to = Вызов игроку { $name }
challenge-from = { $name } вызывает вас на игру
ask-accept = Играть на этих условиях? (y/n)
open-until = Действует до { $moment }.
waiting-for-answer = Ждём ответа игрока { $name }…
about-challenge = Здесь можно не ждать: ответ придёт во «Входящие», а часы без вас не пойдут.
challenge-sent = Вызов игроку { $name } отправлен: { $link }
challenge-left-open = Вызов в силе. Ответ придёт во «Входящие».
challenge-closed = { $reason ->
    [declined] { $name } отклоняет ваш вызов.
    [withdrawn] Ваш вызов игроку { $name } снят.
   *[expired] Ваш вызов игроку { $name } истёк.
}
challenge-gone = Этот вызов больше не действует.
rematch-gone = Это предложение реванша больше не действует.
not-challengeable = Этот игрок не принимает ваши вызовы.
you-declined = Вы отказали игроку { $name }.
you-withdrew = Ваш вызов игроку { $name } отозван.
no-offers = { $side ->
    [sent] У вас нет действующих вызовов.
   *[received] Вас никто не вызывал и не звал на реванш.
}
no-such-offer = { $side ->
    [sent] Среди ваших вызовов нет «{ $name }». Проверьте `catchme inbox`.
   *[received] Среди вызовов и предложений реванша нет «{ $name }». Проверьте `catchme inbox`.
}
ambiguous-offer = Подходит несколько. Укажите идентификатор нужного:

## People

people-title = Игроки
tab-following = Подписки
tab-search = Поиск
tab-bots = Боты в сети
tab-leaders = Лучшие игроки
tab-bot-leaders = Лучшие боты
is-playing = играет
is-online = в сети
is-offline = не в сети
is-followed = вы подписаны
nobody-followed = У вас пока нет подписок. Нажмите s, чтобы найти игрока, и f, чтобы подписаться.
how-to-search = Нажмите s и наберите имя или его часть.
no-bots = Ботов в сети нет.
nobody-rated = Рейтинга пока ни у кого нет.
nobody-named = По запросу «{ $name }» никто не найден.
only-similar-names = Игрока с именем ровно «{ $name }» нет. Укажите полное имя или идентификатор одного из этих:
ambiguous-name = Игроков с именем «{ $name }» несколько. Укажите идентификатор нужного:
now-following = Вы подписаны на игрока { $name }.
not-following = Вы не подписаны на игрока { $name }.

## Waiting

connecting = Подключение…
reconnecting = Переподключение…
server-paused = Сервер на паузе, часы стоят
waiting-for-guest = Ждём соперника…
waiting-for-pair = Ищем соперника…
waiting-for-start = Ждём начала партии…
about-flexible-pairing = { $clock }. Дуэль в новом доме или партия из открытого лобби с такими же часами.
about-pastimes = Пока вы играете с компьютером или решаете задачи, поиск продолжается, и вас позовут.
about-pairing = { $clock }. Две партии в новом доме, по одной в каждой роли.
send-link = Отправьте ссылку: { $link }
left-open = Приглашение в силе: { $link }
game-link = Эта партия: { $link }
how-to-join = Ссылка открывается в браузере или командой `catchme join ССЫЛКА`. Второму игроку на этом компьютере нужен `--profile ИМЯ`.
link-is-local = Она работает только на этом компьютере. Чтобы позвать других, запустите сервер с `--listen 0.0.0.0:8080` и укажите в --server сетевой адрес компьютера.
computer-offered = Пока никого нет. Нажмите c, чтобы тем временем сыграть с компьютером ({ $name }).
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
waits-for-absent = Партия ждёт игрока { $name }. Часы не пойдут, пока оба не за доской.
deadline-left = На ход: { $left }
deadline-near = Поторопитесь, иначе проиграете по времени: осталось { $left }
deadline-at = До { $moment }
span-seconds = { $seconds } с
span-minutes = { $minutes } мин
span-hours = { $hours } ч { $minutes } мин
span-days = { $days } д { $hours } ч
your-score = Ваш счёт встреч: { $won }:{ $lost }
their-score = { $players }: общий счёт { $won }:{ $lost }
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
chat-prompt = Сказать:
saved = Сохранено в { $path }

## Replay

replay-title = Разбор
zip-choose = Чтобы разобрать одну из этих партий, добавьте --number и её номер.
zip-no-such-game = Партии в этом архиве имеют номера от 1 до { $count }.
replay-trying = Пробуем другие ходы
replay-variation = Вариант
next-moves = Дальше:
no-variations = Здесь нет других вариантов.
marks = Пометки: { $marks }
marked-wall = стенка { $wall }
marked-room = комната { $room }
colour-green = зелёным
colour-red = красным
colour-blue = синим
colour-yellow = жёлтым
at-the-start = В начале
after-moves = После { $walls }
after-variation = Вариант { $walls }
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
no-mistakes-estimate = Ошибок не найдено, но часть ходов оценена лишь приблизительно.
no-mistakes = В этой партии никто не упустил победу.
every-wall-loses = Любая стенка проигрывает.
every-wall-wins = Любая стенка выигрывает.
walls-that-win = { $count ->
    [one] Выигрывает { $count } стенка из { $of }: { $walls }
    [few] Выигрывают { $count } стенки из { $of }: { $walls }
   *[many] Выигрывают { $count } стенок из { $of }: { $walls }
}
best-line = Лучшая игра, по очереди: { $walls }
estimate = Оценка. { $advice }
wall-wins-for = { $role ->
    [gangster] тогда победит Гангстер
   *[sheriff] тогда победит Шериф
}
legend-review =
    Доступная стенка зелёная, если после неё побеждает Гангстер, и красная, если Шериф. Пройденная, ┄×8┄, — цвета того, кто её прошёл.
    Буквы под именами говорят, кто побеждал на каждом ходу: заглавная — доказано, строчная — оценка.
    ?? — упущена победа, ? — вероятно, упущена.

## The rules

rules-title = Правила
rules-play = Гангстер и Шериф начинают на улице, первым ходит Гангстер. Ход — это проход через свободную стенку там, где вы стоите: в комнате или на улице. После этого стенка закрыта для обоих. Пропускать ход нельзя.
rules-endings =
    Гангстер побеждает, когда Шерифу на его ходу некуда идти.
    Шериф побеждает, когда некуда идти Гангстеру или когда тот сам вошёл к Шерифу. Войдя к Гангстеру, Шериф его не ловит. Ничьих нет.
rules-example = Стенка тянется от стыка до стыка, и у каждой есть номер. Здесь партия 1, 4, 8, 5, 13, 10, 11, 14, 6, 2, 9 запирает Шерифа в комнате B, и Гангстер уходит. Шериф может застрять только там, где число стенок нечётно.
rules-online = Часы 5+3 дают каждому 5 минут и ещё 3 секунды за ход. Они идут с того момента, как сходили оба. В долгой партии на ход даётся 1, 3, 7 или 14 дней. У кого вышло время, тот проиграл. Дуэль — две партии в одном доме со сменой ролей; с учётными записями её можно играть на рейтинг.

## Keys

too-small = Увеличьте окно.
legend =
    Пройдите через свободную стенку там, где стоите: наберите её номер или щёлкните по ней. Гангстер (Г) побеждает, когда у Шерифа [Ш] не осталось стенок. Он проигрывает, если их нет у него самого или если он вошёл к Шерифу.
    ━━ можно пройти сейчас    ┄×8┄ уже пройдена
key-abort = отменить
key-accept = согласиться
key-account = профиль
key-autoplay = автопоказ
key-back = назад
key-back-to-game = назад к партии
key-begin = начать
key-best = лучший ход
key-cancel = отмена
key-challenge = вызвать
key-change = изменить
key-chat = чат
key-choose = выбрать
key-claim = забрать победу
key-code = ввести код
key-computer = с компьютером
key-cross = пройти
key-decline = отказать
key-dismiss = убрать
key-ends = первый и последний ход
key-exit = выход
key-follow = подписаться
key-go-on = дальше
key-help = справка
key-history = партии
key-host = создать
key-houses = дома
key-inbox = входящие
key-join = участвовать
key-leave = уйти
key-leave-challenge = уйти, оставив вызов
key-leave-open = уйти, оставив приглашение на сутки
key-leave-tournament = выйти из турнира
key-leave-variation = выйти из варианта
key-list = список
key-local = вдвоём за клавиатурой
key-next-game = следующая партия
key-next-mistake = к ошибке
key-no = нет
key-open = открыть
key-page = страница
key-pause = пауза
key-people = игроки
key-play-computer = сыграть с компьютером
key-play-on = доиграть отсюда
key-player = игрок
key-read-on = читать дальше
key-rematch = реванш
key-resign = сдаться
key-resume = продолжить
key-find-better = найти ход лучше
key-review = разбор
key-rules = правила
key-save = сохранить
key-scroll = листать
key-search = найти
key-send = отправить
key-step = по ходам
key-takeback = вернуть ход
key-tournament = к турниру
key-tournaments = турниры
key-try-wall = своя стенка
key-unfollow = отписаться
key-variations = варианты
key-wall = стенка
key-watch = смотреть
key-withdraw = отозвать
key-yes = да
key-your-game = ваша партия
