package secret

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A word list is a string with a space before and after each word, so that it costs nothing at start-up.
const (
	// The scan folds ASCII only, so Cyrillic cues are listed in each case.
	passwordCues = "pass pwd pw pin kennwort ＰＷ ｐｗ ＰＡＳＳ Ｐａｓｓ ｐａｓｓ ﾊﾟｽﾜｰﾄﾞ 密码 密碼 口令 パスワード パスフレーズ 暗証番号 парол Парол ПАРОЛ"
	keyCues      = "key token secret schlüssel 密钥 秘钥 密鑰 令牌 トークン キー シークレット токен Токен ключ Ключ секрет Секрет"
	loginCues    = "login creds credentials zugangsdaten логин Логин 账号 帐号 账户 ログイン アカウント"

	// copulas stand between a cue and its value.
	copulas = " is was it's remains becomes ist war lautet lautete heißt это был будет "
	// fillers may stand there too, and say nothing.
	fillers = " now still just simply currently actually again also has have been got be will should wurde jetzt nun noch neu nämlich теперь сейчас новый такой "
	// changes make "to" introduce a value.
	changes = " change changed changing set reset update updated rotate rotated switched defaults geändert gesetzt zurückgesetzt ändern setze сменил сменила сменили сменён сменен поменял поменяла поменяли изменил изменила изменили изменён изменен сброшен "
	// prepositions start a phrase that says what the secret opens.
	prepositions = " for of on at to from i we you he she they that which für fürs von vom zum zur am im des der auf от для на к у в "
	targets      = " to auf на "
	// origins stand before the old value of a change.
	origins = "from von со с 从 從 由"
	// adverbs, and the words of "the new one", leave no doubt that a value is still to come.
	adverbs = " always often sometimes never forever today already indeed maybe perhaps the new one it immer stets meist meistens weiterhin wieder derzeit aktuell momentan einfach das neue neues всегда обычно опять снова всё все ещё еще пока "
	// relations lead away from the secret, to where or how it is kept.
	relations = " in into inside on at by with via using uses under per see for of from as like than and or mit über unter bei durch siehe im als und в на с через см и "

	cjkCopulas = "改成 改为 改為 设为 設為 设成 设置为 设置成 设定为 修改为 更改为 重置为 更新为 换成 变成 就是 还是 是 为 為 は が を"
	cjkFillers = "已经 已 现在 目前 默认 被 都 也 了 、 現在 今"
	cjkAdverbs = "一直 总是 總是 始终 永远 通常 仍然 依然 いつも 常に ずっと まだ"
	// cjkKeepers follow the name of the program that keeps a password.
	cjkKeepers   = "で管理 に保管 に保存 と同じ 管理 保管"
	cjkRelations = "。 在 用 见 見 で"

	// ordinary words follow "password is" or "password:" without being one.
	ordinary = ` a an the this that these those it its my your our his her their mine yours hers ours theirs !vault same other another any some all both each
 not no yes none nil null true false on off in at to of by as or and if is be for from with via per see ask use uses check run get enter type
 here there now still also too very never always often only then again below above inside elsewhere somewhere what which where when how
 correct wrong bad good fine ok okay weak strong short long empty blank safe unsafe secure insecure valid invalid incorrect old new stale
 set unset reset kept sent lost gone known unknown hidden shown given taken stolen broken written forgotten chosen read found held done made left put
 right ready public private plain plaintext clear cleartext text random unique simple easy hard complex mandatory necessary temporary default
 secret secrets password passwords passwd pass pwd passphrase passwort kennwort пароль key keys token value values user username login email name hash
 string str int bool boolean bytes byte char varchar number object list func function option options flag flags field parameter param argument arg
 prompt file path stdin input env environment variable config auto manual vault keychain keyring manager todo tbd n/a na redacted placeholder dummy
 changeme changeit example sample foo bar baz foobar xxx test fake mypassword mypass mysecret work works fails error failure success mismatch match
 due overdue dead live next later soon today tomorrow yesterday up down out over enough case change update policy auth support undefined dynamic static
 common separate fresh numeric alphanumeric specific generic basic simpler longer shorter stronger weaker better worse lowercase uppercase obsolete
 unclear unsure incomplete complete absent present free down slow flaky buggy tricky sensitive vital fine great awful overkill
 bcrypt scrypt argon2 argon2i argon2d argon2id pbkdf2 md5 sha1 sha256 sha512 sha-1 sha-256 sha-512 scram-sha-1 scram-sha-256 aes256 aes-256 base32 base64 base64url utf8 utf-8 ascii
 2fa mfa otp totp oauth oauth2 fido2 ssh sso ldap k8s ipv4 ipv6 ntlmv2 wpa2 wpa3 1password bitwarden vaultwarden keepass keepassxc lastpass dashlane gopass
 falsch richtig korrekt leer neu alt weg sicher unsicher schwach stark kurz lang bekannt unbekannt nicht kein keins keines siehe wie im ja nein gleich dasselbe
 abgelaufen erforderlich nötig vergessen verloren hinterlegt unverändert zurückgesetzt aktiv aktuell pflicht geheim tresor offen egal
 нет да тот же там тут здесь см не пусто истёк истек забыл `
	// ordinaryEndings mark a participle, an adverb or an adjective.
	ordinaryEndings = "ed ing ly able ible ive al ous less ful ent ant tion sion ory ary ize ise ig lich iert ый ий ой ен ён ан ыт ут ят но ся ть ил ел ал ет ит"

	// publicKinds stand before "key" or "token" when it opens nothing.
	publicKinds = " public pub host gpg pgp ssh cache idempotency partition primary foreign sort row object dedupe dedup lookup map index unique fact issue page next continuation sync cursor lock publishable site request change starting s3 "
	// notUsers stand before a colon and an address without being a login.
	notUsers = " mailto email e-mail mail to cc bcc from sip xmpp acct npm jsr pkg user group serviceaccount contact author id "
)

func listed(list, word string) bool {
	for rest := list; word != ""; {
		i := strings.Index(rest[1:], word) + 1
		if i == 0 {
			break
		}
		if rest[i-1] <= ' ' && rest[i+len(word)] <= ' ' {
			return true
		}
		rest = rest[i:]
	}
	return false
}

// prefixLength returns the length of the first of words that s starts with, or 0.
func prefixLength(s, words string) int {
	for word := range strings.SplitSeq(words, " ") {
		if hasPrefixFold(s, word) {
			return len(word)
		}
	}
	return 0
}

func hasAnyPrefix(s, words string) bool { return prefixLength(s, words) > 0 }

func hasAnySuffix(s, words string) bool { return anyWord(s, words, strings.HasSuffix) }

func containsAny(s, words string) bool { return anyWord(s, words, strings.Contains) }

func anyWord(s, words string, test func(s, word string) bool) bool {
	for word := range strings.SplitSeq(words, " ") {
		if test(s, word) {
			return true
		}
	}
	return false
}

// spacedLetter returns the size of the letter that s starts with, if it is of a script that puts spaces between words.
func spacedLetter(s string) int {
	if r, size := utf8.DecodeRuneInString(s); r < 0x2000 && unicode.IsLetter(r) {
		return size
	}
	return 0
}

// nameParts splits a name such as "db.adminPassword" into its words, in lower case.
func nameParts(name string) (parts []string) {
	for part := range strings.FieldsFuncSeq(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		from := 0
		for i := 1; i < len(part); i++ {
			if isUpper(part[i]) && !isUpper(part[i-1]) {
				parts, from = append(parts, strings.ToLower(part[from:i])), i
			}
		}
		parts = append(parts, strings.ToLower(part[from:]))
	}
	return parts
}
