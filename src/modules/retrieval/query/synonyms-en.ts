/** Everyday words, and what technical writing says instead. The format is in thesaurus.ts. */
export const ENGLISH_SYNONYMS = `
delete, remove, drop, erase, purge, discard
get rid, throw away, wipe, clean up, clear out, trash, nuke > delete, remove, discard, purge, clean, clear
create, generate, add
make, set up, spin up > create, configure, initialize
change, modify, alter, edit, update
tweak, adjust, tune, customize > change, set, configure, control
show, display, list, print, view, report
see, look at, find out, figure out, tell, know, check > show, display, list, report, determine, return, inspect
find, search, locate, lookup, match
look for, look up, looking through > search, find, lookup
get, fetch, retrieve, obtain
grab, pull out, pull down > get, fetch, retrieve, extract, download
give back, come back, hand back, get back > return, restore, recover
enable, activate
turn on, switch on, turned on > enable, activate
disable, deactivate, suppress
turn off, switch off, shut off, opt out > disable, deactivate, suppress
stop, terminate, kill, abort, cancel, halt, interrupt
stop, keep from, block, forbid, ban, lock out > prevent, deny, reject, disallow, restrict, disable
prevent, avoid
deny, reject, refuse, forbid, disallow, prohibit
shut down, power off > shutdown, stop, terminate
quit, exit, terminate
give up, bail out, time out > timeout, abort, fail
start, begin, launch
kick off, fire up, bring up, boot > start, launch, startup
run, execute, invoke, call
restart, reboot, reload
pause, suspend, sleep, delay, wait
resume, continue
pick up, carry on, keep going > resume, continue
retry, try again, attempt, reattempt
repeat, again, loop, iterate
allow, permit, let, grant
permission, privilege, right, access, authorization
allowed, able > permit, privilege, permission
log in, sign in, logon, login > login, authenticate, authentication
password, passphrase, credential, secret
user, account, role
people, person, someone, somebody, colleague, teammate, coworker > user
visitor, browser, customer > client, user
admin, administrator, superuser, root
owner, own, ownership, belong
error, failure, fail, exception, fault
break, broken, crash, die, blow up, go wrong, goes wrong > fail, error, crash, corrupt, failure
complain, complaint, nag > warning, error
problem, issue, bug, trouble
fix, repair, resolve, correct, recover
damaged, corrupt, corruption, broken
undo, revert, rollback, reverse, restore
roll back, take back, go back, back out > undo, revert, rollback, reset, restore
recover, restore
lost, lose, loss
accidentally, mistake, accident, inadvertently
backup, back up, dump, snapshot, archive
copy, duplicate, clone, replicate
duplicate, repeated, twice, dupe > duplicate, unique, distinct
move, relocate, transfer, migrate
rename > name, move
save, store, write, persist, record
keep, retain, preserve, maintain
remember > cache, store, save, record
forget > remove, discard, clear, expire
live, kept, stored, sit > store, located, location, directory, reside
location, path, place, position
folder, directory, dir
subfolder, subdirectory, nested > subdirectory, recursive, nested
load, import, read
export, dump, output
send, transmit, deliver, submit, post
receive, accept, incoming
outgoing, outbound
incoming, inbound
forward, redirect, relay, proxy, route
combine, merge, join, concatenate, union
glue, stitch, put together, stick together, squash > concatenate, join, combine, merge
split, divide, separate, partition
break up, chop, cut up, break into > split, divide, partition
cut off, shorten, trim, truncate, strip
replace, substitute, overwrite, override
swap, exchange, switch
convert, transform, cast, translate
turn into, turn > convert
compare, comparison, diff, difference
differ, different, distinct
same, identical, equal, equivalent
similar, alike, fuzzy, approximate > similar, similarity, approximate, close
sort, order
backwards, reverse, descending
shuffle, random, randomize
pick, choose, select
filter, exclude, omit, skip, ignore
leave out, pass over, left out, except > exclude, omit, skip, ignore
include, contain
hide, hidden, conceal, mask, invisible
reveal, expose, leak, disclose
check, verify, validate, test
make sure > ensure, verify, check, guarantee
watch, monitor, track, observe
keep an eye > monitor, watch
notify, alert, notification, alarm
log, record, audit, trace
measure, benchmark, profile, timing
count, number, total
how many > number, count, maximum, limit
how long > time, duration, timeout, seconds, length, period
how often > interval, frequency, every, period
how big, how large, how much > size, maximum, limit, amount
add up, sum, total
average, mean, avg
maximum, max, limit, quota
biggest, largest, longest, highest, most, cap, ceiling, at most > maximum, max, limit, largest
minimum, min
smallest, shortest, lowest, least, fewest > minimum, min, smallest
limit, restrict, constrain, throttle
big, large, huge, giant, massive
small, tiny, little, short
bigger, larger, grow, raise, bump, increase, enlarge, expand > increase, larger, grow, extend, raise
smaller, shrink, lower, reduce, decrease, cut down > reduce, decrease, shrink, smaller, lower
size, length, capacity
space, room > space, size, disk, storage
free up, give back, reclaim, release > reclaim, free, release
full, fill up, run out, runs out, out of > full, exhausted, exceed, insufficient
fast, quick, rapid, speed
faster, quicker, speed up, snappy > performance, fast, faster, speed, optimize, efficient, accelerate
slow, sluggish, slower, forever > performance, slow, expensive, duration, long
hang, stuck, freeze, frozen, stall > block, wait, hang, deadlock, timeout
lag, delay, latency, behind
idle, inactive, unused, doing nothing
busy, load, overload
memory, ram
disk, drive, storage
cpu, processor, core
machine, host, computer, server, box, node
program, application, app, software, tool, utility
job, task, process
library, module, package
plugin, extension, addon, module
setting, option, parameter, flag, directive, configuration
config, configuration, configure, conf
argument, parameter, arg
function, method, routine, procedure
variable, var
env, environment
db, database
repo, repository
doc, documentation, manual
info, information, detail
stats, statistics, metrics
auth, authentication
cert, certificate
temp, temporary, tmp, scratch, throwaway
permanent, persistent, durable
for good, forever > permanent, permanently
sync, synchronize, synchronous
async, asynchronous, background, nonblocking
parallel, concurrent, simultaneous
same time, at once, side by side > concurrent, simultaneous, parallel, multiple
several, multiple, many
single, one, individual
whole, entire, complete, full
part, partial, portion, subset, piece
piece, chunk, block, segment, fragment
bulk, batch
automatic, automatically, auto
by itself, on its own > automatic, automatically
by hand, manual, manually > manual, manually, explicitly
ask, prompt, confirm, interactive
quiet, silent, silence, suppress
noisy, chatty, more detail, verbose > verbose, debug, quiet
dry run, pretend, preview, simulate, without actually > simulate, dry, preview, test
force, anyway, regardless
require, need, must, necessary, mandatory
optional, omit
default, standard
out of the box, normally, usually > default
support, compatible, available
old, older, previous, earlier, prior
outdated, obsolete, deprecated, legacy, stale
new, newer, latest, recent, newest
last, final, latest, previous
first, initial, beginning
end, finish, complete, done
ending, suffix, extension, trailing
prefix, leading, beginning, starts with
current, now, present
upgrade, update
version, release, revision
install, setup, deploy
uninstall > remove, purge
build, compile
expire, expiry, expiration, lifetime, ttl, timeout
schedule, periodic, cron, recurring, regularly
date, time, timestamp
clock > time, timestamp
elapsed, duration, interval, period
timezone, time zone > timezone, zone, utc, offset
text, string
letter, character, char, symbol
word, token
capital, capitals, uppercase, upper case > uppercase, upper, case
lowercase, lower case, small letters > lowercase, lower, case
ignore case, regardless of case, capitalization > insensitive, case
blank, empty, null, missing
spaces, whitespace, blank
newline, line break, line ending, line endings > newline, crlf, eol, linefeed
accent, diacritic, umlaut
encoding, charset, character set
garbled, gibberish, mojibake > encoding, charset, decode
language, locale, translation, localization
number, numeric, integer, digit
whole number > integer
decimal, fraction, float, precision
money, currency, monetary
price, cost, charge, fee, pay, billing
true, false, boolean, bool
row, record, entry, tuple
column, field, attribute
item, element, entry, member
list, array, sequence
dictionary, dict, map, mapping, hash
type, kind, category, class
name, identifier, label, id
nickname, shortcut, shorthand, alias, abbreviation
pattern, regex, regexp, wildcard, glob
regular expression > regex, regexp, pattern
format, layout, style
pretty, readable, nicely > format, indent, pretty, human
color, colour, highlight
picture, image, photo, graphic
sound, audio
movie, video
screen, display, monitor
terminal, console, shell, tty
email, mail, message
spam, junk, unsolicited
site, website, web
url, uri, link, address
symlink, symbolic link, soft link > symlink, symbolic, link
ip, address
domain, hostname, host
network, internet, remote
another machine, other machine, other computer, outside > remote, host, network, external
wifi, wireless, wlan
connect, connection, attach
disconnect, detach, close, hang up
reach, access, connect
listen, bind, port
reply, response, respond, answer
request, query
traffic, bandwidth, throughput
encrypt, encryption, cipher, crypto
https, ssl, tls
secure, safe, protect, security
unsafe, dangerous, insecure, risk, risky
scramble, hash, digest, checksum, fingerprint
sign, signature
compress, zip, gzip, deflate, compression
unzip, unpack, extract, decompress, uncompress
cache, buffer
lock, mutex, exclusive
read only, readonly > readonly, write, immutable
unchangeable, immutable, frozen, constant
conflict, clash, collision, collide
depend, dependency, require, prerequisite
replica, standby, secondary, slave, follower, mirror
primary, master, leader, main
take over, fail over > failover, promote
outage, downtime, unavailable
power loss, power cut, power outage > crash, power, failure
history, log
who wrote, who changed, who made > author, owner
comment, note, annotation, description
tag, label, mark
example, sample
mean, meaning, definition, indicate, denote
purpose, goal, aim, objective
cause, reason, lead, result
effect, impact, affect, consequence
happen, occur
benefit, advantage
drawback, downside, disadvantage, limitation, caveat, catch
recommend, suggest, advise, best, prefer
way, method, approach, technique
exist, present, already there
everywhere, global, globally, system wide
everyone, everybody, anyone, anybody > all, public, anonymous
share, common
inside, within, internal, embedded
priority, precedence, win
status, state, health
progress, how far
queue, backlog, pending, waiting
trigger, hook, callback, handler, fire
catch, handle, trap
throw, raise
escape, quote
pad, fill, align
round, rounding, precision
swap out, rotate, rotation, roll over
buy, purchase
die, death, died, fatal, mortality
born, birth
found, establish, founder
illness, disease, infection
kid, child, children
bypass, skip, circumvent
get around, work around > bypass, workaround, avoid
broke, broken > break, fail, bug
found > find
wrote, written > write
sent > send
ran > run
kept > keep
held > hold
built > build
chose, chosen > choose
took, taken > take
hid > hide
began, begun > begin
grew, grown > grow
gone, vanish, disappear > lost, removed, missing, deleted
forgot, forgotten > reset, lost, recover
slowly > slow
typo, mistyped, misspelled, misspelling > spelling, misspelled, correct, typo
expiry > expire, timeout, valid
new name, different name, another name > rename, alias
short name > alias, abbreviation
real name > canonical, actual
real, actual, original
fake, spoof, forge, impersonate
stub, mock, fake
kick out, boot off > terminate, disconnect
sit there, sitting, lying around, left open > idle, inactive, unused
leftover, left over, left behind, orphan > orphaned, stale, unused, remaining
tidy, cleanup, housekeeping > clean, prune, maintenance, purge
piling up, pile up, build up, keeps growing > accumulate, grow, bloat
take up, takes up, eat, eating, hog, use up > consume, usage, occupy, size
consume, usage, utilization
too big, too large, too long, too many > exceed, maximum, limit
too small, too short, too few > minimum
cap > limit, maximum, restrict
upper bound > maximum, limit, range
lower bound > minimum, range
slow down, rate limit > rate, delay, throttle, limit
download speed, upload speed > bandwidth, rate
how fast > rate, speed, performance
how far > progress, lag, distance
how old > age
takes, how much time > duration, elapsed, time
late, overdue > delay, delayed
right away, straight away, instantly, at once > immediately
later, afterwards, put off, postpone > defer, delay, schedule
in advance, ahead of time, beforehand, up front > before, preload, prepare
from now on > default, future, subsequent
every day, each day, nightly, daily, every night, weekly, hourly > daily, schedule, periodic, interval
every so often, now and then, from time to time > periodically, interval
at startup, on boot > startup, boot, start
when it ends, on exit > exit, termination, shutdown
right now, at the moment > current, currently, active
so far > total, cumulative
one by one, one at a time > individually, sequentially, each
in one go, all at once, in one shot > batch, bulk, single, multiple
all or nothing > atomic, transaction
over and over, again and again > repeatedly, loop, repeated
from scratch, start over > reset, reinitialize, rebuild, new
halfway, midway, half finished, unfinished > partial, incomplete, interrupted, progress
left off > resume, continue
on the fly, while running, without restarting, without a restart > reload, dynamically, runtime, online
without downtime, without stopping > online, concurrently, graceful
gracefully, cleanly, gently > graceful, clean
for now, for a while > temporary, temporarily
bring back, put back, undelete > restore, recover
take away, take out, strip out > remove, revoke, strip
hand over, give away, pass on > transfer, forward, delegate, reassign
give access, give permission > grant, privilege
cut off, lock out > revoke, deny, block
log out, sign out > logout, session
signed in, logged in > authenticated, login
sign up > register, registration
act as, pretend to be, run as > impersonate, user, role
whitelist, allowlist > allow, permit, allowlist, whitelist, trusted
blacklist, blocklist, denylist > deny, block, reject, denylist, blacklist
defend, guard, harden, shield > protect, prevent, security, mitigate
attacker, hacker, intruder > attack, malicious
guess, brute force > attack, attempts, failed
tamper, tampered > integrity, modified, verify
snoop, eavesdrop, sniff > encrypt, intercept
plain text, in the clear, unencrypted > cleartext, plaintext, unencrypted
sensitive, confidential, private, secret
redact, censor, blank out > mask, hide, obfuscate
upload > upload, body, request
attachment > attachment, message, size
greeting, welcome > banner, greeting
wording > text, message, template
heading, title, caption, subject
not found > missing, 404, exist
point to, points at > refer, reference, target
go through, pass through, via > proxy, relay, via
talk to, speak to > connect, communicate
spread, distribute, balance
offline, no network, without internet > offline, local, disconnected
reachable, alive, up and running > ping, status, health, available
drop out, flaky, unreliable > intermittent, retry, unstable
fall back, fallback, plan b > fallback, default, alternative
instead of, in place of, rather than > alternative, replace, instead
own, custom, customize
built in, builtin, out of the box > builtin, default, standard
third party, external
boilerplate, skeleton, scaffold, template
placeholder, variable, substitution
fill in, fill out > populate, complete, substitute
autocomplete, auto complete > completion
spreadsheet, excel > csv, spreadsheet, tab
table, tabular, grid
line up > align, column
side by side > column, compare
wrap, fold
break a line, long lines > wrap, width
wide, width
tall, height
deep, depth, nested
indent, indentation > indent, whitespace
unreadable > format, readable
upside down, other way round, opposite, flip > reverse, invert, negate
top, highest, first few > limit, first, largest
most common, most frequent, popular > frequency, common, count
rank, ranking, score, relevance
tally > count
group, aggregate, summarize
summary, overview, summarize
break down, breakdown > group, per, summary
overlap, intersect, intersection
in common > intersection, common, shared
dedupe, deduplicate, no repeats, without repeats > unique, distinct, duplicate
go over, walk through, step through, loop over, walk > iterate, traverse, loop, recursive
tree, hierarchy, hierarchical
parent, ancestor
child, descendant
page through > paginate, pagination, offset
nearly, almost, roughly, close to > approximate, close, tolerance, estimate
estimate, approximate, guess
exact, precise, accurate
tell apart > distinguish, compare
not care, regardless > ignore, insensitive
nothing > empty, null, none
not there, absent > missing, exist
already exists > exist, conflict, duplicate
valid, legal, acceptable
invalid, illegal, malformed, bad, wrong, incorrect
fits, fit in, hold > range, maximum, capacity
overflow, wrap around > overflow, wraparound, range
negative, minus
percent, percentage, ratio, fraction, proportion
weekday, day of week > day, week, dow
ago > since, elapsed, relative
birthday > date, age
hex, hexadecimal
bytes, binary, blob
serialize, marshal, encode
deserialize, unmarshal, decode, parse
regenerate, rebuild, recreate, refresh
out of date, out of sync > stale, outdated, inconsistent
up to date > latest, current, update, synchronize
pin, freeze, hold back > pin, hold, lock
bundle, pack, archive
gather, collect
ship, publish, release, distribute
go live, production > production, deploy
try out, experiment, sandbox > test, sandbox
track down, narrow down, hunt down, diagnose, troubleshoot > debug, diagnose, find, troubleshoot
going on, what happened, busy with > status, activity, log
explain, why > reason, explain, debug
stack trace, traceback, backtrace
who, whoever > user, author, owner
warn, warning, caution
let me know, be told, get told > notify, notification, warning
subscribe, listen, watch
react, respond, handle
survive, outlive > persist, durable, preserve, crash
wear out, worn > lifetime, wear
heavy, expensive, costly, overhead
cheap, lightweight, inexpensive
free of charge, for free, commercial > license, free, cost
licence, license, copyright
side effect > effect, affect, also
rule, policy, constraint
condition, predicate, criteria
step, stage, phase
mode, level
header, metadata
body, payload, content
endpoint, route, path
tab, window, pane
click, press, tap, hit
hotkey, keystroke, key binding, keyboard shortcut > key, binding, shortcut
dark, theme, skin, appearance
zoom, scale, resize
crop, trim, clip
rotate, turn
mute, silence
loud, louder, quieter > volume
`;
