## The game's words

game-title = Поймай меня, если сможешь
role-gangster = Гангстер
role-sheriff = Шериф
role-random = Любая роль
space-outside = улица
player-computer = Компьютер { $level }
player-bot = { $name } [бот]
player-guest = Гость { $number }
player-deleted = Удалённый игрок
level-1 = Новичок
level-2 = Дозорный
level-3 = Следопыт
level-4 = Сыщик
level-5 = Маршал
level-6 = Гений
theme-outside = Выход на улицу
theme-tight_room = Тесная комната
theme-chase = Погоня
theme-keep_away = Отказ от погони
theme-forced_line = Форсированный вариант
theme-cut = Разрезать дом
size-small = Новый маленький дом
size-medium = Новый средний дом
size-large = Новый большой дом
clock-none = Без часов
clock-days = { $days ->
    [one] { $days } день на ход
    [few] { $days } дня на ход
   *[many] { $days } дней на ход
}
count-walls = { $count ->
    [one] { $count } стенка
    [few] { $count } стенки
   *[many] { $count } стенок
}
count-rooms = { $count ->
    [one] { $count } комната
    [few] { $count } комнаты
   *[many] { $count } комнат
}
count-moves = { $count ->
    [one] { $count } ход
    [few] { $count } хода
   *[many] { $count } ходов
}
count-watchers = { $count ->
    [one] { $count } зритель
    [few] { $count } зрителя
   *[many] { $count } зрителей
}
waiting-for-house = { $ahead ->
    [0] Для вашей партии строится новый дом…
   *[other] Ждём новый дом. Перед вами в очереди: { $ahead }.
}

## Head starts and reviews

head-start = С форой
head-start-advice = На этом уровне Гангстер без форы выигрывает редко. Возьмите фору.
from-move = С хода { $ply }
proving = Первые ходы ещё доказываются…
last-winning = В последней позиции выигрывал { $role ->
    [gangster] Гангстер
   *[sheriff] Шериф
    }.
last-estimate = В последней позиции, вероятно, выигрывал { $role ->
    [gangster] Гангстер
   *[sheriff] Шериф
    }.
note-mistake = Ход { $ply }: стенкой { $wall } { $role ->
    [gangster] Гангстер
   *[sheriff] Шериф
    } упустил выигрыш.
note-mistake-estimate = Ход { $ply }: стенкой { $wall } { $role ->
    [gangster] Гангстер
   *[sheriff] Шериф
    }, вероятно, упустил выигрыш (оценка).
note-only_move = Ход { $ply }: стенка { $wall } — единственный путь к выигрышу.
note-trap = Ход { $ply }: стенка { $wall } ставит ловушку, выигрыш { $keeping ->
    [one] сохраняет { $keeping } ответ
    [few] сохраняют { $keeping } ответа
   *[many] сохраняют { $keeping } ответов
    } из { $replies }.
note-best_try = Ход { $ply }: стенка { $wall } — лучший шанс, выигрыш { $keeping ->
    [one] сохраняет { $keeping } ответ
    [few] сохраняют { $keeping } ответа
   *[many] сохраняют { $keeping } ответов
    } из { $replies }.
note-missed_trap = Ход { $ply }: вместо стенки { $wall } можно было поставить ловушку.
note-gave_up = Ход { $ply }: стенка { $wall } проигрывает слишком быстро. Можно было держаться гораздо дольше.
here-trap = Но стенка { $wall } ставит ловушку: выигрыш { $keeping ->
    [one] сохраняет { $keeping } ответ
    [few] сохраняют { $keeping } ответа
   *[many] сохраняют { $keeping } ответов
    } из { $replies }.
here-best-try = Лучший шанс — стенка { $wall }: выигрыш { $keeping ->
    [one] сохраняет { $keeping } ответ
    [few] сохраняют { $keeping } ответа
   *[many] сохраняют { $keeping } ответов
    } из { $replies }.
cause-lead = { $count ->
    [1] { $role ->
        [gangster] Гангстер
       *[sheriff] Шериф
        } может ответить стенкой { $wall }.
   *[other] Дальше ходы вынуждены.
    }
cause-caught = Гангстер сам идёт в руки Шерифу.
cause-no_way_out = { $role ->
    [gangster] Гангстер
   *[sheriff] Шериф
    } остаётся { $where ->
    [outside] снаружи без безопасных стенок
   *[room] в комнате без безопасного выхода: { $spaces }
    }.
cause-one_way_out = { $role ->
    [gangster] Гангстер
   *[sheriff] Шериф
    } остаётся { $where ->
    [outside] снаружи, и бежать можно только в одну комнату
   *[room] в комнате с единственным выходом: { $spaces }
    }.
cause-dead_ends = У { $role ->
    [gangster] Гангстера
   *[sheriff] Шерифа
    } остаются одни тупики: { $spaces }.
cause-cut_off = Дом разрезан надвое, и у { $role ->
    [gangster] Гангстера
   *[sheriff] Шерифа
    } стенки кончатся раньше. Его часть: { $spaces }.
cause-forced = У { $role ->
    [gangster] Гангстера
   *[sheriff] Шерифа
    } нет выбора до самого конца. Последнее убежище: { $spaces }.
cause-winning_reply = { $role ->
    [gangster] Гангстер
   *[sheriff] Шериф
    } выигрывает, ответив стенкой { $wall }.
cause-winning_reply-estimate = { $role ->
    [gangster] Гангстер
   *[sheriff] Шериф
    }, вероятно, выигрывает, ответив стенкой { $wall }.
cause-line = Возможное продолжение: { $walls }.
cause-line-start = Возможное продолжение: { $walls }…
summary-winning = { $winning ->
    [0] Выигранной позиции не было.
   *[other] Ходов в выигранной позиции: { $winning } из { $moves }.
    }
summary-mistakes = { $count ->
    [0] Выигрыш не упускался.
    [one] { $count } ошибка.
    [few] { $count } ошибки.
   *[many] { $count } ошибок.
    }
summary-winning-estimate = { $winning ->
    [0] Выигранной позиции, вероятно, не было.
   *[other] Ходов в выигранной позиции: примерно { $winning } из { $moves }.
    }
summary-mistakes-estimate = { $count ->
    [0] Ошибок не найдено, но они возможны.
    [one] Вероятно, { $count } ошибка.
    [few] Вероятно, { $count } ошибки.
   *[many] Вероятно, { $count } ошибок.
    }
summary-estimated = Ходов, оценённых лишь приблизительно: { $count } из { $moves }.
summary-only_moves = Найдено единственных ходов: { $count }.
summary-traps = Ловушек: { $count }, сработало: { $sprung }.
summary-best_tries = Найдено лучших шансов: { $count }.
summary-missed_traps = Упущено ловушек: { $count }.
summary-gave_up = Слишком быстрых проигрышей: { $count }.
retry-title = Ход { $ply }: найдите за { $role ->
    [gangster] Гангстера
   *[sheriff] Шерифа
    } стенку лучше.
retry-found = Так лучше!
retry-task = Была сыграна стенка { $wall }. { $mark ->
    [missed_trap] Партия проиграна, но можно поставить ловушку.
    [gave_up] Партия проиграна, но можно держаться гораздо дольше.
   *[mistake] Другая сохраняет выигрыш.
    }
retry-right = Стенка { $wall } { $mark ->
    [missed_trap] ставит ловушку
    [gave_up] позволяет держаться дольше
   *[mistake] сохраняет выигрыш
    }.
retry-wrong = Стенка { $wall } { $mark ->
    [missed_trap] ловушки не ставит
    [gave_up] тоже быстро проигрывает
   *[mistake] тоже проигрывает
    }. Попробуйте другую.
retry-unsure = Стенка { $wall }, вероятно, не лучше, но это оценка. Попробуйте другую.
retry-answer = { $count ->
    [1] Лучше стенка { $walls }.
   *[other] Лучше любая из стенок: { $walls }.
    }
intro-title = Разыгрывается фора…

## Endings

ending-caught = Победил Шериф: Гангстер сам пришёл к нему в руки.
ending-escaped = Гангстер ушёл: у Шерифа не осталось стенок.
ending-trapped = Победил Шериф: Гангстер заперт, стенок у него не осталось.
ending-cornered = Победил Шериф: он настиг Гангстера, а у того не осталось стенок.
ending-resigned = { $winner ->
    [gangster] Победил Гангстер: Шериф сдался.
   *[sheriff] Победил Шериф: Гангстер сдался.
}
ending-timeout = { $winner ->
    [gangster] Победил Гангстер: у Шерифа вышло время.
   *[sheriff] Победил Шериф: у Гангстера вышло время.
}
ending-abandoned = { $winner ->
    [gangster] Техническая победа Гангстера.
   *[sheriff] Техническая победа Шерифа.
}
ending-ruling = { $winner ->
    [gangster] Победа присуждена Гангстеру решением организатора.
    [sheriff] Победа присуждена Шерифу решением организатора.
   *[none] Организатор отменил партию.
}
ending-aborted = Партия отменена.
ending-unknown = Партия окончена.
reason-caught = пойман
reason-escaped = ушёл
reason-trapped = заперт
reason-cornered = настигнут
reason-resigned = сдача
reason-timeout = по времени
reason-abandoned = техническая победа
reason-ruling = решение организатора
reason-aborted = отменена
reason-unknown = окончена

## Results, as lists give them

result-caught = Победил Шериф: Гангстер пойман
result-escaped = Победил Гангстер: у Шерифа кончились стенки
result-trapped = Победил Шериф: Гангстер заперт
result-cornered = Победил Шериф: Гангстер настигнут
result-resigned = { $winner ->
    [gangster] Победил Гангстер: Шериф сдался
   *[sheriff] Победил Шериф: Гангстер сдался
}
result-timeout = { $winner ->
    [gangster] Победил Гангстер: у Шерифа вышло время
   *[sheriff] Победил Шериф: у Гангстера вышло время
}
result-abandoned = { $winner ->
    [gangster] Техническая победа Гангстера
   *[sheriff] Техническая победа Шерифа
}
result-ruling = { $winner ->
    [gangster] Победил Гангстер: решение организатора
    [sheriff] Победил Шериф: решение организатора
   *[none] Отменена организатором
}
result-aborted = Партия отменена
game-ended = { $verdict ->
    [won] Вы выиграли у игрока { $name }
    [lost] Вы проиграли игроку { $name }
   *[aborted] Ваша партия с игроком { $name } отменена
}
game-paused = Организатор поставил паузу
game-awaits = Ждём игрока { $name }
game-awaits-both = Ждём обоих игроков
game-awaits-why = Часы остановлены. Исход партии может решить учитель или организатор.
withdrawn-why = Вы начали другую партию с часами.
invitation-withdrawn = Ваше приглашение снято
challenge-already-open = Точно такой вызов вы уже отправили, и он ещё в силе. Новый не отправлен.
result-unknown = Партия окончена

## The pictures in link previews

preview-alt-game = План дома с Гангстером, Шерифом и пройденными стенками
preview-alt-house = План дома

## House reports

report-winner = { $winner ->
    [gangster] При идеальной игре побеждает Гангстер.
    [sheriff] При идеальной игре побеждает Шериф.
   *[unknown] Дом слишком велик, чтобы сказать, кто побеждает при идеальной игре.
}
report-share = В партиях компьютеров средней силы Гангстер выиграл { $percent }% из { $games }.
report-length = Обычная партия длится { $count ->
    [one] { $count } ход.
    [few] { $count } хода.
   *[many] { $count } ходов.
}
report-hopeless = Здесь Гангстер не может выиграть, как бы плохо ни играл Шериф. Добавьте комнаты с нечётным числом стенок.

## Tournaments

system-swiss = Швейцарская система
system-round_robin = Круговой турнир
system-arena = Арена
system-unknown = Турнир
tournament-open = Ещё не начался
tournament-running = Идёт
tournament-finished = Окончен
entrant-active = играет
entrant-paused = на паузе
entrant-held = на паузе по решению организатора
entrant-withdrawn = вне игры
entrant-removed = снят с турнира
entrant-banned = доступ закрыт
entrant-missing = нет на месте
decided-played = сыграно
decided-on_paper = на бумаге
decided-forfeit = неявка
decided-ruling = решение организатора
decided-called_off = отменено
decided-bye = без пары
pairing-void = не засчитывается
column-note = Примечание
column-rank = Место
column-name = Имя
column-points = Очки
column-buchholz = Бухгольц
column-sonneborn_berger = Бергер
column-duels = Дуэли
column-round = Тур { $round }
tie-breaks = { $system ->
    [swiss] Каждая выигранная партия даёт очко, как и тур без пары. При равенстве очков выше тот, чьи соперники сильнее: сначала по сумме их очков (Бухгольц), затем по их очкам, умноженным на число побед над каждым (Бергер). Как в правилах ФИДЕ, несыгранный тур считается встречей с условным соперником, поэтому никто не теряет место из-за того, что соперник ушёл.
    [round_robin] Каждая выигранная партия даёт очко. При равенстве очков выше тот, кто побеждал более сильных: очки соперника засчитываются за каждую выигранную у него партию (Бергер).
   *[arena] Каждая выигранная партия даёт очко, а при равенстве очков место делится.
}

## Errors, by code

error-bad_request = Неверный запрос: { $cause }
error-bad_message = Неверное сообщение: { $cause }
error-too_large = Слишком много данных: предел в байтах — { $limit }.
error-not_found = По этому адресу ничего нет.
error-method_not_allowed = Этот адрес не принимает такой метод.
error-bad_origin = Запрос пришёл с другого сайта, { $origin }. Сервер ожидает { $expected }.
error-rate_limited = Слишком много запросов. Повторите через { $retry_after_s } с.
error-allowance_spent = Вы или другие люди в вашей сети сохранили слишком много за короткое время. Повторите через { $retry_after_s } с.
error-server_full = Сервер переполнен. Повторите через минуту.
error-engine_busy = Сервер слишком занят, чтобы это посчитать. Повторите чуть позже.
error-server_paused = Сервер приостановился, поэтому это не выполнено. Повторите чуть позже.
error-interrupted = Сервер как раз приостановился, поэтому это могло не выполниться.
error-storage_unavailable = Сервер сейчас не может ничего записать. Повторите чуть позже.
error-internal = На сервере что-то пошло не так. Повторите попытку.
error-members_only = Этот сайт только для своих. Откройте приглашение, которое вам дали.
error-bad_invitation = Такого приглашения нет, или его отозвали. Попросите новое.
error-not_moderator = Это могут только модераторы.
error-protected = { $what ->
    [moderator] С модератором это может сделать только администратор сайта.
    [computer] С компьютером так поступить нельзя.
    [no_account] У этого игрока нет учётной записи, а значит, и пароля.
    [not_a_person] Модератором может быть только человек с учётной записью.
   *[operator] Это может только администратор сайта.
}
error-silenced = Модератор запретил вам писать. Запрет кончится через { $minutes } мин.
error-name_locked = Ваше имя сменил модератор. Сменить его снова может только модератор, а прежнее вернуть нельзя.
error-name_reserved = Так сайт называет гостей, ботов, компьютер или удалённых игроков. Выберите другое имя.
error-rename_in_game = Пока чат ограничен, имена и названия нельзя менять посреди партии. Сначала доиграйте свои партии.
error-house_hidden = Этот дом скрыт модератором, поэтому опубликовать его нельзя.
error-wrong_recovery_code = Неверное имя или код восстановления. Каждый код действует один раз.
error-message_not_found = Такого сообщения нет.
error-cannot_undo = Это уже нельзя отменить: с тех пор что-то изменилось.
error-phrases_only = Здесь можно говорить только эти фразы: Привет! Удачи! Хороший ход! Ой! Отличная игра! Спасибо! Сыграем ещё? Мне пора. Пока!
error-bad_report = { $why ->
    [note] Пояснение к жалобе слишком длинное: знаков может быть не больше { $limit }.
    [own] На себя пожаловаться нельзя.
   *[nobodys] Это создал сам сайт, и пожаловаться на это нельзя.
}
error-bad_silence = Запрет писать длится от 1 минуты до { $days } дней.
error-too_many = { $what ->
    [reports] Слишком много ваших жалоб ещё ждут модераторов ({ $limit }).
    [lobbies] У вас слишком много открытых приглашений ({ $limit }). Сначала отмените одно.
    [houses] У вас уже наибольшее возможное число домов ({ $limit }). Сначала удалите один.
    [house_kib] Ваши дома заняли бы больше { $limit } КиБ, а это предел для одного игрока. Сначала удалите один.
    [offers] Вы предлагали уже несколько раз ({ $limit }). Теперь слово за соперником.
    [watched_games] Вы следите за слишком многими партиями ({ $limit }). Сначала закройте одну.
    [sockets] У вас слишком много подключений ({ $limit }). Сначала закройте вкладку.
    [network_sockets] Из вашей сети слишком много подключений к серверу ({ $limit }). Попробуйте позже.
    [network_games] Из вашей сети следят за слишком многими партиями ({ $limit }). Сначала закройте несколько.
    [followed] Вы уже подписаны на наибольшее возможное число игроков ({ $limit }).
    [open_challenges] Этот игрок ещё не ответил на ваши вызовы ({ $limit }). Подождите или отмените один.
    [challenges] Сегодня вы уже вызывали этого игрока несколько раз ({ $limit }). Теперь слово за ним.
    [their_challenges] Этого игрока ждёт слишком много вызовов ({ $limit }). Попробуйте позже.
    [tournaments] У вас слишком много незаконченных турниров ({ $limit }). Сначала завершите один.
    [entrants] В турнире нет мест: наибольшее число участников — { $limit }.
    [class_tournaments] У класса слишком много незавершённых турниров ({ $limit }). Сначала завершите один из них.
    [paper_pairings] В турнире на бумаге уже наибольшее возможное число дуэлей ({ $limit }).
    [paper_rounds] В турнире на бумаге уже наибольшее возможное число туров ({ $limit }).
    [organisers] У турнира уже наибольшее возможное число организаторов ({ $limit }).
    [homework] У вас уже наибольшее возможное число заданий ({ $limit }). Сначала удалите одно.
    [class_homework] У класса уже наибольшее возможное число заданий ({ $limit }). Сначала удалите одно из старых.
    [studies] У вас уже наибольшее возможное число студий ({ $limit }). Сначала удалите одну.
    [tasks] В задании уже наибольшее возможное число задач ({ $limit }). Начните новое.
    [pupils] В задании нет мест: наибольшее число участников — { $limit }.
    [classes] У этого учителя уже наибольшее возможное число классов ({ $limit }). Сначала удалите один.
    [class_pupils] Наибольшее число учеников в классе — { $limit }.
    [teachers] Наибольшее число учителей у класса — { $limit }.
    [ignored] Вы уже заглушили или заблокировали наибольшее возможное число игроков ({ $limit }).
   *[other] Достигнут предел: { $limit }.
}
error-token_required = Для этого нужен игрок. Станьте гостем или войдите.
error-bad_token = Токен недействителен: он отозван или выдан другим сервером.
error-banned = Этому игроку закрыт доступ к серверу.
error-bad_name = В имени должно быть от 1 до { $limit } печатных символов.
error-name_taken = Это или похожее на него имя принадлежит учётной записи.
error-bad_password = В пароле должно быть от { $least } до { $most } символов.
error-wrong_password = Неверное имя или пароль.
error-registration_closed = Регистрация на этом сервере закрыта. Играть можно и гостем.
error-account_required = Для этого нужна учётная запись. Зарегистрируйтесь или войдите.
error-already_registered = У вас уже есть учётная запись.
error-player_not_found = Такого игрока нет.
error-bad_house = В плане дома есть ошибки.
error-house_not_found = Такого дома нет.
error-not_author = Опубликовать дом, снять его с публикации, переименовать или удалить может только автор.
error-house_sealed = В этом доме идёт дуэль или тур турнира. До их окончания движок о нём молчит.
error-bad_dates = { $why ->
    [reversed] Первый день позже последнего. Поменяйте даты местами.
    [offset] Разница с UTC может быть от -720 до 840 минут.
   *[day] Нужна существующая дата в виде года, месяца и дня, например 2026-03-01.
    }
error-bad_clock = На часах должно быть от { $least } до { $most } секунд, а добавка — не больше { $increment }.
error-bad_terms = { $why ->
    [house] Укажите либо дом, либо размер нового дома.
    [days] Партия идёт либо с часами, либо по 1, 3, 7 или 14 дней на ход.
    [no_head_start] В этом доме не нашлось честной форы. Сыграйте без неё или выберите дом побольше.
    [opening_house] Чтобы начать со своей позиции, укажите дом.
    [opening_rated] Партия со своей позиции не бывает рейтинговой.
    [opening_dealt] Выберите либо фору, либо свою позицию.
    [opening_over] В этой позиции партия уже окончена.
    [opponent] Вызвать можно только другого человека или бота.
    [rated_guest] Рейтинговая дуэль возможна, только если у соперника есть учётная запись.
    [system] Турнир бывает швейцарским, круговым или ареной.
    [rounds] В швейцарском турнире от 1 до 30 туров.
    [minutes] Арена длится от 1 до 720 минут.
    [starts_at] Турнир должен начаться в ближайшие 90 дней.
    [rated_arena] Арена не бывает рейтинговой.
    [class] Турнир класса не может быть рейтинговым, и боты в нём не участвуют.
    [class_pass] В турнире класса пропуск не нужен: ученики и учителя просто входят на другом устройстве.
    [no_class] Записывать других игроков учитель может только в турнир класса.
    [paper] На бумаге проводится турнир по швейцарской или круговой системе, без рейтинга и времени начала.
    [rounds_begun] Туров уже начато больше. Выберите большее число или завершите турнир.
    [not_swiss] Число туров можно выбрать только в швейцарской системе.
    [not_running] В этом турнире сейчас не идут часы, и останавливать нечего.
    [rated_ruling] В рейтинговом турнире партию можно отменить, но нельзя присудить победу.
    [account_seat] Игроку с учётной записью код не нужен: достаточно войти в неё на другом устройстве.
    [level] Уровни компьютера — от 1 до 6.
   *[rated_computer] Партии с компьютером не бывают рейтинговыми.
}
error-lobby_not_found = Приглашение отменено, или его срок истёк.
error-lobby_taken = Это место уже занял кто-то другой.
error-own_lobby = Это ваше собственное приглашение. Отправьте ссылку сопернику.
error-not_host = Отменить приглашение может только его автор.
error-not_invited = Этот вызов адресован другому игроку.
error-challenges_closed = Этот игрок принимает вызовы только от тех, на кого подписан.
error-opponent_away = Этот ход запустил бы часы, а соперника нет за доской. Дождитесь его или отмените партию.
error-bad_subscription = { $why ->
    [off] На этом сервере уведомления выключены.
    [host] Этот сервер не отправляет уведомления через службу вашего браузера.
   *[keys] Не удалось прочитать ключи подписки на уведомления.
}
error-already_playing = Вы уже играете партию с часами. Сначала закончите её.
error-already_paired = Отменять поздно: ваша партия уже началась.
error-opponent_busy = Соперник играет другую партию с часами. Попробуйте, когда она закончится.
error-blocked = С этим игроком сыграть нельзя.
error-game_not_found = Такой партии нет.
error-not_a_player = Вы не играете в этой партии.
error-not_your_turn = Сейчас не ваш ход.
error-stale_move = Позиция уже изменилась.
error-illegal_move = { $why ->
    [no_such_wall] Ход { $ply }: в доме нет стенки { $wall }.
    [used] Ход { $ply }: стенка { $wall } уже пройдена.
    [out_of_reach] Ход { $ply }: стенка { $wall } не граничит с местом, где стоит игрок.
   *[game_over] Ход { $ply }, стенка { $wall }: партия уже окончена.
}
error-game_over = Партия уже окончена.
error-game_not_over = Партия ещё идёт.
error-too_late_to_abort = Оба уже сделали ход, теперь можно только сдаться.
error-cannot_claim = Победу можно потребовать, только если в партии с часами соперника нет { $grace_s } с на его ходу.
error-already_continued = Следующая партия уже началась.
error-no_takeback = { $why ->
    [rated] В рейтинговых партиях ходы не возвращают.
    [tournament] В турнире ходы не возвращают.
    [no_move] У вас нет хода, который можно вернуть.
    [asked_enough] Соперник уже несколько раз отказался вернуть ход. В этой партии просить больше нельзя.
   *[no_offer] Соперник не просил вернуть ход.
}
error-chat_closed = Здесь чат выключен.
error-bad_chat = В сообщении должно быть от 1 до { $limit } символов.
error-tournament_not_found = Такого турнира нет.
error-wrong_code = Турнира с таким кодом нет. Проверьте цифры или попросите новый код.
error-not_organiser = Это может только организатор турнира.
error-not_entered = Этот игрок не участвует в турнире.
error-entry_closed = { $why ->
    [bots] Ботов в этот турнир не принимают.
    [removed] Организатор исключил вас из этого турнира.
    [held] Организатор поставил вас на паузу, и снять её может только он.
    [begun] Круговой турнир уже начался, и вступить в него нельзя.
    [last_round] Идут последние дуэли, вступать уже поздно.
   *[locked] Организатор закрыл вход в этот турнир.
}
error-already_entered = У этого устройства уже есть место в турнире, и с него уже играли.
error-name_fixed = { $why ->
    [class] В турнире класса все играют под своими именами из списка класса. Измените имя на странице класса.
   *[account] В открытом турнире учётная запись играет под своим именем.
}
error-tournament_over = Турнир окончен.
error-tournament_not_over = Турнир ещё идёт.
error-round_in_play = Этот тур ещё не доигран.
error-too_few_players = Для тура нужны хотя бы два игрока не на паузе.
error-bad_correction = { $why ->
    [rated] В рейтинговом турнире нельзя менять результаты и переигрывать дуэли.
    [forfeit] При неявке счёт может быть 2–0, 0–2 или 0–0.
    [bye] За тур без пары ставится одно число от 0 до 2. Неявки и переигровки в нём не бывает.
    [paired_since] Один из двоих уже получил следующую пару. Вместо переигровки укажите результат.
    [gone] Один из двоих покинул турнир. Верните его или укажите результат.
    [not_paper] Добавлять и убирать дуэли можно только в турнире на бумаге.
    [not_begun] Прежде чем добавлять дуэль, начните первый тур.
    [players] Для дуэли нужны два разных участника этого турнира.
   *[points] В дуэли две партии, поэтому нужны два числа, в сумме не больше 2.
}
error-tournament_game = Турнирную партию нельзя отменить, и реванша в ней нет.
error-puzzle_not_found = Такой задачи нет.
error-no_puzzle_fits = Нет задачи сразу с такой сложностью, ролью и темой. Ослабьте одно из условий.
error-too_hard = В этой позиции слишком много целых стенок, её не просчитать. Выберите более позднюю.
error-bad_task = { $why ->
    [lost] Тот, чей ход, здесь проигрывает при лучшей игре, и выигрыша не найти. Возьмите позицию на ход раньше или позже.
    [over] В этой позиции партия уже окончена. Выберите более раннюю.
    [ply] В партии нет столько ходов.
   *[source] Укажите либо задачу, либо партию и число ходов, либо дом и сделанные в нём ходы.
}
error-private_game = Это закрытая партия. Задать её на дом могут только её участники и организаторы её турнира.
error-homework_not_found = Такого задания нет. Возможно, автор его удалил.
error-task_not_found = Этой задачи в задании больше нет.
error-not_your_homework = Менять задание и смотреть результаты может только его автор.
error-homework_not_started = Сначала начните это задание под своим именем.
error-bad_homework = { $why ->
    [note] Наибольшее число знаков в пояснении — { $limit }.
   *[due_at] Срок сдачи должен отстоять от сегодняшнего дня не больше чем на год.
}
error-study_not_found = Такой студии нет. Возможно, автор её удалил.
error-not_your_study = Изменить или удалить студию может только её автор. Сохраните себе копию.
error-study_hidden = Модератор скрыл эту студию, поэтому изменить её нельзя.
error-stale_study = С тех пор студию изменили в другом месте. Загрузите её заново, прежде чем сохранять.
error-bad_study = { $why ->
    [title] В названии студии должно быть от 1 до { $limit } печатных знаков.
    [wall] Пометка стоит на стенке { $wall }, а такой стенки в доме нет.
    [room] Пометка стоит на комнате «{ $room }», а такой комнаты в доме нет.
    [comment] Наибольшее число знаков в комментарии — { $limit }.
    [marks] Наибольшее число пометок в одной позиции — { $limit }.
    [positions] В студии слишком много вариантов и позиций с комментариями или пометками: предел — { $limit }. Удалите часть.
    [moves] Наибольшее число ходов в студии — { $limit }. Удалите часть вариантов.
   *[size] Студия может занимать не больше { $limit } КиБ. Сократите комментарии или удалите часть вариантов.
}
error-clocks_paused = Организатор приостановил все партии. Скоро они продолжатся.
error-class_not_found = Такого класса нет, или вы в нём не состоите.
error-not_teacher = Это могут только учителя класса.
error-outside_class = Ученики играют и занимаются только со своим классом.
error-ask_teacher = Ученику это недоступно. Попросите учителя.
error-class_closed = Класс сейчас закрыт. Войдите по карточке или попросите учителя открыть класс.
error-wrong_card = Такой карточки нет. Проверьте цифры или попросите у учителя новую.
error-last_teacher = Классу нужен учитель. Сначала добавьте другого учителя или удалите класс.
error-bad_pupil = Имя номер { $number } в списке не подходит. В имени должно быть от 1 до { $limit } знаков.
error-bad_zip = { $why ->
    [too_large] Этот архив слишком велик. Распакуйте его и откройте файл одной партии.
    [no_records] В этом архиве нет записей партий.
   *[damaged] Архив повреждён или защищён паролем. Скачайте его заново или распакуйте и откройте файл одной партии.
}
error-bad_record = { $why ->
    [not_a_record] Это не запись партии: в ней нет строки «Catch Me If You Can record 1».
    [newer] Запись в формате { $version }, для него нужна более новая версия программы.
    [bad_line] Строку { $line } записи не удаётся прочитать: «{ $text }».
    [wrong_move] Строка { $line } записи не сходится с партией. По правилам там «{ $expected }».
    [out_of_order] В строке { $line } записи должен быть ход { $ply }. Какая-то строка пропущена или повторяется.
    [missing_clock] У хода в строке { $line } записи пропало время «left», а у следующих ходов оно есть.
    [wrong_result] Результат в строке { $line } не следует из ходов записи.
    [illegal_variation] В строке { $line } записи ход через стенку { $wall }, а в этом месте варианта правила его не допускают.
    [open_brace] Фигурная скобка в строке { $line } записи не закрыта. Перед фигурной скобкой внутри комментария нужна обратная косая черта.
    [open_variation] В конце варианта, который начинается в строке { $line } записи, нет скобки «)».
    [bad_mark] Пометки в строке { $line } записи не удаётся прочитать, или они стоят на том, чего в доме нет. Пишите их так: «Marks: red wall 5, green room A to outside».
    [long_title] Название в строке { $line } записи слишком длинное: наибольшее число знаков — { $limit }.
    [long_comment] Комментарий в строке { $line } записи слишком длинный: наибольшее число знаков — { $limit }.
    [many_marks] У позиции в строке { $line } записи слишком много пометок: предел — { $limit }.
    [too_large] В записи больше вариантов и комментариев, чем помещается в студию. Удалите часть.
   *[cut_short] Запись оборвана: в ней нужны дом и результат в последней строке.
}

## Faults and notices of house files, by code

remark-file_too_large = Файл слишком велик: предел в байтах — { $limit }.
remark-not_text = Это не текстовый файл. Сохраните план как текст, CSV или JSON.
remark-no_rooms = В доме нет комнат.
remark-too_many_rooms = Комнат в доме { $found }, а можно не больше { $limit }.
remark-too_many_walls = Стенок в доме { $found }, а можно не больше { $limit }.
remark-grid_too_large = Размер сетки { $columns } на { $rows }, а можно не больше { $limit } на { $limit }.
remark-unequal_rows = Длина ряда { $row } (строка { $line }) — { $found }, а других — { $expected }. Улицу обозначает «.».
remark-unequal_indent = Отступ ряда { $row } (строка { $line }) — { $found }, а первого ряда — { $expected }. Улицу обозначает «.».
remark-bad_character = Ряд { $row }, столбец { $column }: «{ $text }» ({ $unicode }) — не буква, не цифра и не «.».
remark-space_in_grid = Ряд { $row }, столбец { $column }: пробел. Улицу обозначает «.».
remark-crowded_cell = Ряд { $row }, столбец { $column }: в клетке «{ $text }», а нужен один символ.
remark-look_alikes = Ряд { $row }, столбец { $column }: { $room } ({ $unicode }) выглядит как { $other } ({ $other_unicode }), но это другая буква. Оставьте одну из них.
remark-grid_room_in_pieces = У комнаты { $room } есть второй кусок: ряд { $row }, столбец { $column }. Клетки, которые касаются только углом, не соединены.
remark-grid_gap = Ряд { $row }, столбец { $column }: место окружено стенками, но не входит ни в одну комнату. Двор рисуют как комнату.
remark-title_without_hash = Если «{ $text }» — название дома, начните его строку с «#».
remark-bad_json = Ошибка в JSON, строка { $line }, столбец { $column }: { $why ->
    [cut_short] файл кончается, а скобки или кавычки не закрыты.
    [colon] пропущено двоеточие.
    [comma] пропущена запятая или закрывающая скобка.
    [extra_comma] перед закрывающей скобкой стоит лишняя запятая.
    [extra_text] после конца есть лишний текст.
    [key] ключ нужно взять в прямые двойные кавычки.
    [value] здесь должно начинаться число, текст в кавычках, список или объект.
    [number] это число не удаётся прочитать.
    [open_text] текст в кавычках не закрыт в своей строке или содержит табуляцию.
    [escape] не удаётся прочитать то, что стоит после обратной косой черты.
    [too_deep] скобки вложены слишком глубоко.
   *[other] дальше файл не удаётся прочитать.
}
remark-curly_quote = Строка { $line }, столбец { $column }: { $text } ({ $unicode }) — фигурная кавычка. В JSON нужна прямая, ".
remark-not_a_house = Дом в JSON — это объект со списком «rooms».
remark-missing_id = У комнаты номер { $index } нет «id».
remark-bad_id = В id комнаты номер { $index } должно быть не больше { $limit } печатных символов.
remark-repeated_id = Комната номер { $index } повторяет id { $room }.
remark-named_outside = У комнаты номер { $index } id «outside», а он оставлен для улицы.
remark-missing_outline = У комнаты { $room } нет «outline».
remark-malformed_point = Комната { $room }, точка { $point }: { $text } — не пара чисел.
remark-fractional_point = Комната { $room }, точка { $point }: в { $text } есть дробь. Увеличьте план до целых чисел.
remark-point_out_of_range = Комната { $room }, точка { $point }: { $text } выходит за пределы от 0 до { $limit }.
remark-too_many_points = Точек в контурах { $found }, а можно не больше { $limit }.
remark-no_area = У комнаты { $room }, которая начинается в ({ $at }), нет площади.
remark-crosses_itself = Контур комнаты { $room } пересекает или касается сам себя около ({ $at }).
remark-overlap = Комнаты { $other } и { $room } перекрываются около ({ $at }). Комната внутри другой не должна касаться её контура.
remark-room_in_pieces = Вложенные комнаты отрезают от комнаты { $room } кусок в ({ $at }).
remark-gap = Место рядом с комнатой { $room } в ({ $at }) окружено стенками, но не входит ни в одну комнату. Двор рисуют как комнату.
remark-encoding = Файл не в Юникоде и прочитан как { $encoding }.
remark-maybe_title = Первый ряд, «{ $text }», прочитан как комнаты. Если это название дома, начните его строку с «#».
remark-maybe_row = Строка { $line }, «{ $text }», принята за название или комментарий и не вошла в план. Если это ряд { $row }, оставьте в каждой его клетке по одной букве.
remark-maybe_outside = Пробелы прочитаны как разделители клеток. Если они означают улицу, поставьте вместо них «.».
remark-name_shortened = Название сокращено до { $limit } символов.

## Notices about records, by code

remark-more_records = В файле есть вторая запись, со строки { $line }. Прочитана только первая.

## The built-in houses, and the rooms of built-in and generated ones, by their English names

place-apse = Апсида
place-archive = Архив
place-armoury = Арсенал
place-atrium = Атриум
place-attic = Чердак
place-ballroom = Бальный зал
place-bank = Банк
place-barracks = Казарма
place-bathroom = Ванная
place-bedroom = Спальня
place-belfry = Звонница
place-boathouse = Эллинг
place-bunks = Нары
place-card-room = Игорная
place-castle = Замок
place-chapel = Часовня
place-choir = Хоры
place-cloakroom = Гардероб
place-closet = Чулан
place-coins = Монеты
place-cottage = Домик
place-counting-room = Бухгалтерия
place-courtyard = Дворик
place-dairy = Сыроварня
place-den = Берлога
place-dining-room = Столовая
place-dungeon = Темница
place-east-porch = Вост. крыльцо
place-east-terrace = Вост. терраса
place-east-tower = Вост. башня
place-egypt = Египет
place-farm = Ферма
place-first-lesson = Первый урок
place-five-rooms = Пять комнат
place-foghorn = Ревун
place-font = Купель
place-forge = Кузница
place-fossils = Окаменелости
place-gallery = Галерея
place-garage = Гараж
place-gems = Самоцветы
place-granary = Амбар
place-great-hall = Большой зал
place-guard-room = Охрана
place-guest-room = Гостевая
place-hall = Холл
place-hideout = Логово
place-inner-gate = Ворота
place-keep = Донжон
place-kitchen = Кухня
place-lady-chapel = Придел
place-lantern = Фонарь
place-larder = Погреб
place-laundry = Прачечная
place-library = Библиотека
place-lighthouse = Маяк
place-lobby = Вестибюль
place-loft = Сеновал
place-lookout = Дозорная
place-manager = Директор
place-manor = Усадьба
place-maps = Карты
place-mews = Конюшни
place-museum = Музей
place-music-room = Салон
place-nave = Неф
place-north-tower = Сев. башня
place-nursery = Детская
place-office = Контора
place-oil-store = Склад
place-ovens = Пекарня
place-paintings = Картины
place-pantry = Кладовая
place-parlour = Гостиная
place-porch = Крыльцо
place-ramp = Въезд
place-rome = Рим
place-scullery = Мойка
place-shed = Сарай
place-shop = Лавка
place-stable = Конюшня
place-stairs = Лестница
place-stash = Тайник
place-strongroom = Сейфовая
place-studio = Студия
place-study = Кабинет
place-tea-room = Чайная
place-tellers = Кассы
place-treasury = Казна
place-undercroft = Подвал
place-vault = Хранилище
place-vestry = Ризница
place-watch-room = Вахтенная
place-west-porch = Зап. крыльцо
place-west-terrace = Зап. терраса
place-west-tower = Зап. башня
place-woodshed = Дровяник
place-workshop = Мастерская
place-yard = Двор

## What a house is called when it has no name to show

place-untitled = Без названия
place-deleted-house = Удалённый дом
place-hidden-house = Скрытый дом

## Generated houses: "Alderbrook Villa" is a stem, a site and a kind. Every site is masculine.

place-generated = { $kind } «{ $stem } { $site }»
place-stem-alder = Ольховый
place-stem-amber = Янтарный
place-stem-ash = Ясеневый
place-stem-badger = Барсучий
place-stem-birch = Берёзовый
place-stem-briar = Вересковый
place-stem-cedar = Кедровый
place-stem-clover = Клеверный
place-stem-copper = Медный
place-stem-elder = Бузинный
place-stem-fern = Папоротниковый
place-stem-fox = Лисий
place-stem-hazel = Ореховый
place-stem-heron = Цаплиный
place-stem-holly = Падубовый
place-stem-lark = Жаворонковый
place-stem-maple = Кленовый
place-stem-otter = Выдровый
place-stem-raven = Вороний
place-stem-rose = Розовый
place-stem-rowan = Рябиновый
place-stem-silver = Серебряный
place-stem-thorn = Терновый
place-stem-willow = Ивовый
place-site-bank = берег
place-site-brook = ручей
place-site-combe = лог
place-site-croft = хутор
place-site-dale = дол
place-site-field = луг
place-site-ford = брод
place-site-gate = кордон
place-site-hurst = холм
place-site-mere = пруд
place-site-wick = посад
place-site-wood = лес
place-kind-cabin = Хижина
place-kind-cottage = Домик
place-kind-court = Дворец
place-kind-grange = Мыза
place-kind-hall = Поместье
place-kind-house = Дом
place-kind-lodge = Сторожка
place-kind-manor = Усадьба
place-kind-villa = Вилла
