/**
 * Words that headings use, in many languages. They are hints: the cells decide. Case and accents are ignored, a
 * phrase is written with no spaces, and earlier words win over later ones.
 */

export const HEADING_WORDS = {
  first: `firstname first givenname givennames given forename forenames fname vorname vornamen prénom prénoms voornaam
    roepnaam voornamen förnamn fornavn etunimi etunimet eesnimi imię imiona křestníjméno krstnémeno keresztnév utónév
    prenume primeironome nomepróprio primernombre nombredepila vardas vārds namadepan שםפרטי الاسمالأول ชื่อจริง 名 めい`,
  last: `lastname last surname surnames familyname lname nachname familienname zuname nomdefamille nomdusage apellido
    apellidos primerapellido apellidopaterno apellido1 cognom cognoms cognome sobrenome apelido últimonome achternaam
    familienaam efternamn etternavn efternavn sukunimi perekonnanimi nazwisko příjmení priezvisko vezetéknév családnév
    prezime priimek numedefamilie pavardė uzvārds soyad soyadı soyisim επώνυμο επίθετο фамилия прізвище презиме
    namabelakang họ họđệm họlót họvàtênđệm שםמשפחה اسمالعائلة الاسمالأخير نامخانوادگی นามสกุล उपनाम 姓 氏 姓氏 名字姓 苗字 성`,
  secondLast: 'segundoapellido apellidomaterno apellido2 secondsurname secondlastname segoncognom',
  /** As in "Mara van der Quill". */
  particle: 'tussenvoegsel tussenvoegsels voorvoegsel voorvoegsels tussenv infix namenszusatz',
  /** The whole name, or the half that a first name or a surname leaves over. */
  name: `fullname name names sortablename lastfirst firstandlastname legalname realname vollständigername nom noms
    nomcomplet nombre nombres nombrecompleto nome nomecompleto nominativo naam volledigenaam namn navn nafn nimi jméno
    meno név teljesnév ime nume numecomplet ad adı isim adsoyad adısoyadı όνομα ονοματεπώνυμο имя фио імя піб име nama
    namalengkap tên họtên họvàtên שם שםמלא الاسم اسم الاسمالكامل نام नाम ชื่อ ชื่อสกุล 氏名 名前 お名前 姓名 名字 이름 성명`,
  /** Serves as the name where a row has no other. */
  nickname: `displayname preferredname preferredfirstname chosenname nickname screenname anzeigename フリガナ ふりがな
    カナ氏名 氏名カナ ローマ字 昵称`,
  email: `email emails emailaddress emailaddresses mail emailid emailadresse mailadresse emailadres mailadres courriel
    adressedecourriel adresseemail adressemail mél correo correoelectrónico direccióndecorreo correu epost epostadress
    epostadresse sähköposti sähköpostiosoite eposta postaelettronica почта электроннаяпочта пошта דואל البريدالإلكتروني
    อีเมล メール メールアドレス 邮箱 电子邮件 電子郵件 이메일`,
  studentId: `sisuserid sisid orgdefinedid studentid studentnumber studentno idnumber uin emplid sid registrationnumber
    registrationno regno rollno rollnumber enrolmentnumber enrollmentnumber candidatenumber matricnumber matricno
    matriculationnumber bannerid employeenumber matrikelnummer matrikelnr matrikel matrnr mtknr idnummer studentnummer
    studentnr studienummer leerlingnummer numérodidentification numérodétudiant matricule matrícula matricola númerodeid
    legajo carné nia niu opiskelijanumero nralbumu numeralbumu nrindeksu numerindeksu učo osobníčíslo neptun neptunkód
    jmbag öğrencino nim npm nis mssv αεμ 学籍番号 学生番号 学号 學號 학번 รหัสนักศึกษา الرقمالجامعي`,
  /** An id, or only the number of a form's response. */
  id: 'userid id uid identifier identifiant identificador identyfikator kennung dni',
  /** An id, or only the number of the row. */
  number: `number no nr num n nummer numéro numer nro code código codice kod kód číslo lp sno slno stt номер 番号 序号 编号
    번호`,
  login: `username sisloginid loginid login netid upn eid anmeldename benutzername nutzername gebruikersnaam
    nomdutilisateur nombredeusuario nomeutente nomedeusuário användarnamn brukernavn brugernavn käyttäjätunnus
    kullanıcıadı логин имяпользователя ユーザー名 ユーザ名 用户名 아이디`,
  /** An account elsewhere. It helps to match a player, and is never their id. */
  account: 'githubusername githubid github gitlab discord discordusername discordname discordid slackid',
  /** Kept for the gradebook, because the source's import expects them or a host sorts by them. */
  kept: `section sections group groups integrationid rootaccount institution department lastaccess availability
    middlename middle middleinitial initials voorletters отчество побатькові segundonombre`,
} as const;

/** "Student email" is an email. Alone, each of these heads a column of names. */
export const PERSON_WORDS = `student students pupil pupils learner learners participant participants attendee attendees
  member members employee candidate trainee person people user recipient studierende studierender studenten studentin
  teilnehmer teilnehmerin teilnehmende schüler étudiant étudiante étudiants élève élèves apprenant stagiaire estudiante
  estudiantes alumno alumna alumnos alumne participante participantes aluno aluna alunos estudante discente studente
  studenti alunno partecipante partecipanti deelnemer deelnemers leerling cursist deltagare deltaker deltager elev
  studerende opiskelija osallistuja studenta uczeń uczestnik uczestnicy žák hallgató öğrenci katılımcı mahasiswa siswa
  peserta студент студенты студента ученик участник участники φοιτητής الطالب 学生 學生 生徒 受講者 参加者 학생`;

export const FILLER_WORDS = `what is whats your please enter the of s and work school university campus primary official
  de d l du la le del do da des der van votre ton su tu ihr dein je uw y e et und en i og och a ve in innen`;

/** A heading with one of these is about someone or something else: "Parent email", "Course name", "Order ID". */
export const OTHER_WORDS = `parent parents guardian mother father emergency instructor teacher lecturer professor tutor
  ta advisor adviser supervisor manager grader host organizer organiser buyer partner teammate friend course class crn
  module subject section group team meeting session event topic title file assignment quiz exam test project program
  programme major degree plan company organization organisation employer job role status type phone mobile cell tel
  telephone fax gsm mobil mobiel puhelin whatsapp postnummer zip postcode postal city town country street room seat order ticket barcode leid euid invoice response respondent
  submission collector network ip device date time timestamp modified downloaded birth dob gender sex sexe sexo grade score points
  mark total comment comments notes password pin eltern dozent kurs gruppe studiengang telefon handy plz ort stadt
  geburtsdatum cours groupe classe filière téléphone portable ville naissance curso grupo carrera asignatura teléfono
  celular móvil ciudad padre madre turma telefone cidade corso gruppo telefono cellulare groep klas opleiding ouder
  telefoon woonplaats grupa kierunek группа телефон город 電話番号 电话 手机 手机号 学部 学科 班级 专业 学院 학과 전화번호`;

/** What stands in the name's place on a row of totals. */
export const SUMMARY_WORDS = `total totals sum average averages mean median count max maximum min minimum points date
  duedate pointspossible maxpoints outof classaverage classmean standarddeviation stdev overallaverage groupaverage grandtotal summe gesamt durchschnitt
  mittelwert moyenne promedio média totale totaal gemiddelde razem średnia итого всего 合計 平均 合计 总计 합계 평균`;
