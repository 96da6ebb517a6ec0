## Every page

tagline = Гангстер и Шериф гоняются друг за другом по дому. Через каждую стенку можно пройти лишь раз.
app-name = Поймай меня
nav-skip = К содержимому
nav-menu = Меню
nav-sections = Разделы
nav-play = Играть
nav-learn = Учиться
nav-analysis = Анализ
nav-journey = Путешествие
nav-mistakes = Ошибки
nav-class = Мой класс
nav-now = Сейчас
nav-tabs = В этом разделе
nav-theme = Тема
other-language = English
other-language-tag = en
needs-script = Для доски нужен JavaScript. Включите его для этого сайта или играйте из терминала.
to-lobby = На главную
reconnecting = Нет связи. Подключаемся…
server-paused = Сервер на паузе, часы стоят
error-offline = Сервер недоступен. Проверьте подключение.
error-not-understood = Сервер не понял запрос. Обновите страницу и попробуйте ещё раз.
proxy-refused = { $status ->
    [413] Слишком много данных: прокси-сервер сайта их не пропустил (ошибка 413).
    [429] Прокси-сервер сайта получил слишком много запросов (ошибка 429). Немного подождите.
   *[other] Запрос отклонил прокси-сервер или фильтр (ошибка { $status }). Обновите страницу, а если не поможет, сообщите администратору сайта.
    }
proxy-no-server = Сервер не отвечает (ошибка { $status }). Возможно, он перезапускается: повторите чуть позже.
proxy-answered = Вместо сервера ответил кто-то другой. Возможно, в вашей сети нужно авторизоваться.
site-contact = Для связи:
retrying = Пробуем ещё раз…
loading = Загрузка…
page-home = Играть онлайн
page-local = Вдвоём на одном экране
page-teach = Учителю
page-community = Сообщество
page-tv = ТВ
page-history = Партии
page-analysis = Доска анализа
page-record = Открыть запись
page-houses = Дома
page-editor = Редактор домов
page-learn = Как играть
page-classic = Классическая партия
page-puzzles = Задачи
page-people = Игроки
page-account = Аккаунт
page-privacy = Конфиденциальность
page-moderation = Модерация
page-missing = След потерян
page-failed = Не получилось
try-again = Ещё раз
cancel = Отмена
close = Закрыть
dismiss = Убрать
saved = Сохранено.
accept = Принять
decline = Отказаться
withdraw = Отозвать
open = Открыть
next = Дальше
more = Показать ещё
undo = Отменить
redo = Вернуть
clear = Очистить
choose = Выберите…
search = Найти
print = Печать
copy = Копировать
copied = Скопировано.
copy-by-hand = Текст выделен: скопируйте его через меню браузера.
optional = Необязательно
thinking = Считаем…
count-seconds = { $count } с
count-days = { $count ->
    [one] { $count } день
    [few] { $count } дня
   *[many] { $count } дней
    }
span-days = { $hours ->
    [0] { $days } дн.
   *[other] { $days } дн. { $hours } ч
    }
span-hours = { $minutes ->
    [0] { $hours } ч
   *[other] { $hours } ч { $minutes } мин
    }
span-minutes = { $minutes } мин

## The inbox

inbox = Входящие
inbox-count = Входящие: { $count }
inbox-empty = Вас ничто не ждёт. Здесь появятся вызовы, предложения реванша, результаты и партии, где ваш ход.
inbox-your_turn = { $name } ждёт вашего хода
inbox-urgent = Время на исходе: { $name } ждёт хода
inbox-started = Началась партия с игроком { $name }
inbox-rematch = { $name } предлагает реванш
call = Идёт ваша партия!
call-with = Идёт ваша партия: { $name }!
call-title = Вас ждут!
call-go = Перейти
call-hush = Не сейчас
alerts-off = Это устройство может сообщать о вашем ходе, вызове, начале и итоге партии, даже когда сайт закрыт.
alerts-on = Уведомления включены: это устройство сообщит о вашем ходе, вызове, начале и итоге партии.
alerts-blocked = Браузер запрещает уведомления с этого сайта. Разрешить их можно в его настройках.
alerts-start = Включить уведомления
alerts-stop = Выключить уведомления
error-no-push = Браузер не смог включить уведомления. Проверьте подключение и попробуйте ещё раз.

## People

find-player = Найти игрока
people-search = Имя игрока
no-players-found = Никого с таким именем не нашлось.
following = Ваши подписки
nobody-followed = Нажмите на звёздочку рядом с игроком, и здесь будет видно, когда он в сети. Он об этом не узнает.
bots-online = Боты в сети
presence-online = В сети
presence-playing = Играет
presence-offline = Не в сети
follow = Подписаться
unfollow = Отписаться
follow-player = Подписаться: { $name }
unfollow-player = Отписаться: { $name }
watch-player = Смотреть, как играет { $name }
watch-game = Смотреть партию
score = Личный счёт
score-you = Вы
score-figures = { $won }:{ $lost }
no-score = Вы ещё не сыграли друг с другом.
games-between = Ваши общие партии

## Reporting

complain = Пожаловаться
complain-of = Пожаловаться: { $what }
complain-message = Жалоба на сообщение
complain-house = Жалоба на дом
complain-study = Жалоба на студию
complain-player = Жалоба на игрока
complain-subject = Что не так
complain-subject-name = Имя
complain-subject-player = Поведение
complain-note = Что стоит знать модераторам
complain-readers = Кто пожаловался, увидят только модераторы.
complain-send = Отправить жалобу
complain-sent = Спасибо. Жалоба передана модераторам.

## Replay and review

moves = Ходы
no-moves = Ходов пока нет.
by-wall = стенка { $wall }
after-move = После хода { $ply }
before-moves = Перед первым ходом
line-ends = Здесь партия кончается
back-to-end = К концу партии
step-first = В начало
step-back = Ход назад
step-forward = Ход вперёд
step-last = В конец
step-autoplay = Автопросмотр
step-variation = Другой вариант
step-slider = Номер хода
step-hint = Листайте назад: увидите, кто выигрывал, и сможете попробовать другие ходы.
back-to-game = Вернуться к партии
variation = Вариант
promote = Повысить вариант
prune = Удалить с этого хода
prune-question = Удалить этот ход и всё, что идёт за ним, вместе с комментариями и пометками?
has-marks = Есть пометки
to-analysis = Анализ и комментарии
to-review = Разбор
reviewing = Разбираем партию…
strip-label = Кто выигрывал: Гангстер над чертой, Шериф под ней, штриховка означает оценку
winning = Выигрывает { $role ->
    [gangster] Гангстер
   *[sheriff] Шериф
    }.
winning-in = { $role ->
    [gangster] Гангстер
   *[sheriff] Шериф
    } выигрывает за { $count ->
    [one] { $count } ход
    [few] { $count } хода
   *[many] { $count } ходов
    }.
winning-estimate = Оценка: вероятно, выигрывает { $role ->
    [gangster] Гангстер
   *[sheriff] Шериф
    }.
keeping-walls = Выигрыш { $count ->
    [one] сохраняет { $count } стенка
    [few] сохраняют { $count } стенки
   *[many] сохраняют { $count } стенок
    } из { $total }: { $walls }.
no-saving-wall = Того, чей ход, не спасает ни одна стенка.
some-estimated = У стенки со знаком «?» есть только оценка. Нажмите на неё, чтобы разобрать.
tag-mistake = ошибка
tag-only_move = единственный
tag-trap = ловушка
tag-best_try = лучший шанс
tag-missed_trap = без ловушки
tag-gave_up = сдача
tag-opening = фора
intro-note = Партия начнётся после { $count ->
    [one] { $count } хода
    [few] { $count } ходов
   *[many] { $count } ходов
    }.
skip-intro = Пропустить
show-why = Показать почему
show-move = Показать
show-better = Показать, как лучше
study-last = Разобрать позицию
retry = Найти ход лучше
retry-next = Следующий ход
retry-reveal = Показать ответ
retry-follow = Пройти вариант
retry-done = Готово
play-on = Доиграть отсюда
play-on-note = С этой позиции начнётся новая партия без рейтинга.
link-here = Ссылка на позицию
to-homework = В домашнее задание

## History and players

no-games = Таких партий пока нет.
no-games-yet = Партий пока нет.
no-listed-games = Партий этого игрока нет в открытых списках.
unlisted-count = Здесь учтены и партии по ссылке, хотя ниже их видят только сами игроки.
filter-opponent = Соперник
filter-role = Роль
filter-house = Дом
filter-player = Игрок
filter-anybody = Любой
filter-me = Я
filter-any = Неважно
filter-status = Состояние
filter-finished = Окончена
filter-result = Итог
filter-won = Победы игрока
filter-lost = Поражения игрока
filter-from = С даты
filter-to = По дату
filter-games = Отбор партий
kind-guest = Гость
kind-account = Зарегистрированный игрок
kind-pupil = Ученик
kind-bot = Бот: за этот аккаунт играет программа
kind-computer = Компьютерный соперник этого сервера
kind-deleted = Этот аккаунт удалён
rating = Рейтинг
rank = Место
provisional = предварительный: сыграно мало дуэлей
rating-chart = Рейтинг после каждой дуэли, от { $from } до { $to }
no-rated-duels = Рейтинговых дуэлей пока нет.
results-by-role = Результаты по ролям
tally = побед: { $won }, поражений: { $lost }
leaderboard-note = Рейтинг считается по рейтинговым дуэлям. Знаком «?» отмечен предварительный: такие идут в конце.
leaderboard-empty = Рейтинговых дуэлей ещё никто не сыграл.
leaders-people = Лидеры
leaders-bots = Лучшие боты

## Accounts

name = Имя
password = Пароль
new-password = Новый пароль, не короче 8 знаков
show-password = Показывать, что я набираю
sign-in = Войти
sign-out = Выйти
register = Зарегистрироваться
register-note = С аккаунтом можно играть на рейтинг и с любого устройства. Почта не нужна.
guest-name = Имя гостя
rename = Сменить имя
my-page = Моя страница
change-password = Сменить пароль
password-changed = Пароль изменён, на остальных устройствах выполнен выход.
tokens = Устройства и токены
token = Токен
token-current = Это устройство, с { $date }
token-other = Выдан { $date }
token-once = Скопируйте его сейчас: больше он показан не будет.
issue-token = Выдать токен для программы
revoke = Отозвать
ignored = Заглушённые и заблокированные
reaching-you = Вызовы и уведомления
challengers = Кто может вас вызвать
challengers-anybody = Все
challengers-followed = Только мои подписки
hidden-choice = Скрыть меня из поиска и не показывать, что я в сети
nobody = Никого.
your-data = Ваши данные
delete-account = Удалить аккаунт

## Houses

builtin-houses = Встроенные
published-houses = От игроков
your-houses = Ваши
found-houses = Найдено
house-search = Поиск по названию
no-houses-found = Домов с таким названием нет.
no-published-houses = Пока никто не опубликовал дом. Нарисуйте первый.
no-own-houses = Вы ещё не сохранили ни одного дома.
draw-house = Нарисовать дом
report = Как он играется
house-results = В партиях между людьми побед у Гангстера: { $gangster }, у Шерифа: { $sheriff }.
no-house-results = Люди здесь ещё не доиграли ни одной партии.
publish-house = Опубликовать
your-house = Ваш дом
rename-house = Переименовать
withdraw-house = Снять с публикации
delete-house = Удалить
delete-house-question = Удалить этот дом навсегда? В сыгранных партиях и в студиях его план останется.
house-hidden = Этот дом скрыт модератором. Новые партии в нём не начинаются.
house-deleted = Этот дом удалён. Его план сохранён для сыгранных в нём партий.
house-hidden-tag = Скрыт модератором
house-published = Дом виден в галерее.
house-unlisted = Его нет в галерее. Он виден по ссылке и в партиях, которые вы разрешили смотреть всем.
edit-copy = Изменить копию
print-sheet = Лист для игры на бумаге
games-here = Партии в этом доме
paper-rule-1 = Оба начинают на улице. Первым ходит Гангстер, дальше по очереди. Пропускать ход нельзя.
paper-rule-2 = Ход — это проход через одну стенку того места, где вы стоите. Проведите линию через её номер: больше через неё не пройдёт никто.
paper-rule-3 = Гангстер побеждает, если Шериф в другом месте и на своём ходу остался без стенок.
paper-rule-4 = Шериф побеждает, если Гангстер сам зашёл к нему или на своём ходу остался без стенок. Если зашёл Шериф, это ещё не поимка.

## The editor

editor-mode = Способ
editor-paint = Красить клетки
editor-outline = Контуры
editor-paint-help = Ведите по клеткам, чтобы закрасить выбранную комнату. С клавиатуры: стрелки и пробел.
editor-outline-help = Отметьте углы комнаты по порядку и снова нажмите на первый. Стенки могут быть косыми. С клавиатуры: стрелки и пробел.
editor-blank = Нарисуйте комнату, и здесь появится план с номерами стенок. Шанс Гангстеру дают комнаты с нечётным числом стенок.
editor-text = Править или вставить файл как текст
editor-file = Файл дома
canvas-label = Сетка для рисования
new-room = + Комната
draw-room = Рисовать
rub-out = Стереть
mend-first = Сначала исправьте ошибки: преобразовать можно только правильный дом.
editor-faulty = Это пока не дом
other-draft = Черновик { $number }
replace-question = Отложить несохранённый чертёж? Он останется в списке «Начать с».
replace = Отложить
clear-question = Стереть весь несохранённый чертёж?
convert-question = Превратить контуры в клетки? Косые стенки станут прямыми, а комнаты потеряют названия.
convert = Превратить
house-name = Название дома
start-from = Начать с
upload-house = Загрузить файл
save-house = Сохранить
save-and-play = Сохранить и играть
