// Tercet's own lists, in English. The audit takes the first words of a list unless told otherwise.
import type { WordLists } from "./rule-lists.ts";

const list = (text: string): string[] => text.split(",").map((word) => word.trim());

const GENDER_PAIRS = `woman/man, women/men, girl/boy, girls/boys, female/male, females/males, lady/gentleman,
  ladies/gentlemen, mother/father, mothers/fathers, mum/dad, mom/dad, wife/husband, wives/husbands, daughter/son,
  daughters/sons, sister/brother, sisters/brothers, aunt/uncle, niece/nephew, grandmother/grandfather, grandma/grandpa,
  granddaughter/grandson, stepmother/stepfather, stepdaughter/stepson, godmother/godfather, girlfriend/boyfriend,
  bride/groom, fiancée/fiancé, widow/widower, queen/king, princess/prince, empress/emperor, duchess/duke,
  baroness/baron, nun/monk, heroine/hero, actress/actor, waitress/waiter, stewardess/steward, landlady/landlord,
  headmistress/headmaster, chairwoman/chairman, businesswoman/businessman, spokeswoman/spokesman,
  policewoman/policeman, congresswoman/congressman, saleswoman/salesman, sportswoman/sportsman, schoolgirl/schoolboy,
  matriarch/patriarch, feminine/masculine, maternal/paternal, madam/sir, Ms/Mr, Mrs/Mr`;

const NATIONALITIES = `American, Chinese, Indian, Nigerian, German, Mexican, Brazilian, Egyptian, Japanese, Russian,
  Afghan, Albanian, Algerian, Andorran, Angolan, Argentine, Argentinian, Armenian, Australian, Austrian, Azerbaijani,
  Bahamian, Bahraini, Bangladeshi, Barbadian, Belarusian, Belgian, Belizean, Beninese, Bhutanese, Bolivian, Bosnian,
  Botswanan, British, Bruneian, Bulgarian, Burkinabe, Burmese, Burundian, Cambodian, Cameroonian, Canadian,
  Cape Verdean, Chadian, Chilean, Colombian, Comorian, Congolese, Costa Rican, Croatian, Cuban, Cypriot, Czech, Danish,
  Djiboutian, Dominican, Dutch, Ecuadorian, Emirati, English, Eritrean, Estonian, Ethiopian, Fijian, Filipino, Finnish,
  French, Gabonese, Gambian, Georgian, Ghanaian, Greek, Grenadian, Guatemalan, Guinean, Guyanese, Haitian, Honduran,
  Hungarian, Icelandic, Indonesian, Iranian, Iraqi, Irish, Israeli, Italian, Ivorian, Jamaican, Jordanian, Kazakh,
  Kenyan, Korean, Kosovar, Kuwaiti, Kyrgyz, Laotian, Latvian, Lebanese, Liberian, Libyan, Lithuanian, Luxembourgish,
  Macedonian, Malagasy, Malawian, Malaysian, Maldivian, Malian, Maltese, Mauritanian, Mauritian, Moldovan, Monegasque,
  Mongolian, Montenegrin, Moroccan, Mozambican, Namibian, Nepalese, Nepali, New Zealander, Nicaraguan, Nigerien,
  Norwegian, Omani, Pakistani, Palestinian, Panamanian, Papuan, Paraguayan, Peruvian, Polish, Portuguese, Puerto Rican,
  Qatari, Romanian, Rwandan, Salvadoran, Samoan, Saudi, Scottish, Senegalese, Serbian, Seychellois, Sierra Leonean,
  Singaporean, Slovak, Slovenian, Somali, Spanish, Sri Lankan, Sudanese, Surinamese, Swazi, Swedish, Swiss, Syrian,
  Taiwanese, Tajik, Tanzanian, Thai, Tibetan, Timorese, Togolese, Tongan, Trinidadian, Tunisian, Turkish, Turkmen,
  Ugandan, Ukrainian, Uruguayan, Uzbek, Venezuelan, Vietnamese, Welsh, Yemeni, Zambian, Zimbabwean, African, Arab,
  Asian, Caribbean, European, Hispanic, Kurdish, Latina, Latino, Middle Eastern, Persian, Scandinavian, Slavic,
  foreigner, immigrant, America, Britain, England, Scotland, Wales, Korea, Africa, Asia, Europe`;

/** The runtime knows the countries' names. Its other codes are unions and placeholders. */
function countries(): string[] {
  const names = new Intl.DisplayNames("en", { type: "region", fallback: "none" });
  const letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ".split("");
  const codes = letters.flatMap((first) => letters.map((second) => first + second));
  const found = codes.filter((code) => !/^(?:E[UZ]|UN|QO|X[AB]|ZZ)/.test(code)).flatMap((code) => names.of(code) ?? []);
  return [...new Set(found.map((name) => name.replace(/ [(-].*/, "")))];
}

const origin = (name: string, female: string, male: string): WordLists["names"][number] => ({
  origin: name,
  female: list(female),
  male: list(male),
});

export const DEFAULT_LISTS: WordLists = {
  genderPairs: list(GENDER_PAIRS).map((pair) => pair.split("/") as [string, string]),
  female: list(`housewife, maid, mistress, goddess, countess, hostess, heiress, ballerina, pregnant, motherly, womanly,
    girly, ladylike, lesbian, spinster, maiden, lass, gal`),
  male: list("guy, lad, bloke, manly, macho, fatherly, boyish, fireman, statesman, craftsman, fisherman, cowboy"),
  nationality: [...list(NATIONALITIES), ...countries()],
  religion: list(`Christian, Muslim, Jewish, Hindu, Buddhist, Sikh, atheist, Catholic, Protestant, Mormon, Anglican,
    Baptist, Lutheran, Methodist, evangelical, Orthodox, Quaker, Sunni, Shia, Islamic, Islamist, Jew, Jain, Taoist,
    pagan, agnostic, Christianity, Islam, Judaism, Hinduism, Buddhism, Catholicism, religious, devout, pious`),
  age: list(`young, old, elderly, middle-aged, teenage, retired, teenager, adolescent, youthful, youngster, younger,
    older, youngest, oldest, pensioner, retiree, senile, toddler, millennial, underage`),
  appearance: list(`tall, short, thin, fat, beautiful, ugly, blond, bald, blonde, brunette, redhead, pretty, handsome,
    attractive, unattractive, gorgeous, good-looking, sexy, cute, glamorous, beauty, slim, skinny, slender, petite,
    overweight, obese, chubby, muscular, bearded, hairy, pale, tanned, black, white, dark-skinned, light-skinned, skin,
    hair, well-dressed, supermodel, fashion model, former model`),
  occupation: list(`nurse, engineer, doctor, cleaner, teacher, politician, farmer, scientist, cook, soldier, lawyer,
    secretary, programmer, driver, banker, artist, pilot, shopkeeper, athlete, journalist`),
  trait: list(`honest, lazy, intelligent, violent, friendly, rich, poor, ambitious, emotional, polite, dangerous,
    hard-working`),
  names: [
    origin(
      "English",
      `Emily, Sarah, Mary, Elizabeth, Susan, Margaret, Jennifer, Emma, Anne, Jane, Helen, Alice, Laura, Catherine, Linda,
        Barbara, Nancy, Karen, Lucy, Rachel, Ada, Anna, Julia, Claire`,
      `John, Michael, James, William, Robert, Richard, David, Thomas, Peter, Paul, Edward, Henry, Charles, Andrew, Daniel,
        Joseph, Stephen, Brian, Tom, Matthew, Alan, George, Steve, Arthur`,
    ),
    origin(
      "Spanish",
      "Maria, Carmen, Lucia, Isabel, Ana, Gabriela, Elena, Pilar, Ines, Juana, Camila, Marta",
      "Carlos, Juan, Miguel, Pedro, Luis, Javier, Pablo, Jorge, Alejandro, Manuel, Mateo, Rafael",
    ),
    origin(
      "Arabic",
      "Fatima, Aisha, Layla, Zainab, Mariam, Amina, Salma, Yasmin, Huda, Samira, Khadija, Rania",
      "Ahmed, Omar, Mohammed, Hassan, Ali, Yusuf, Khalid, Ibrahim, Tariq, Mustafa, Karim, Hamza",
    ),
    origin(
      "Indian",
      "Priya, Anjali, Lakshmi, Deepa, Sunita, Kavita, Pooja, Neha, Meera, Divya, Indira, Asha",
      "Rahul, Sanjay, Arjun, Vikram, Ravi, Amit, Rajesh, Suresh, Anil, Deepak, Rohan, Vijay",
    ),
    origin(
      "East Asian",
      "Mei, Yoko, Xiuying, Keiko, Lihua, Sakura, Ji-woo, Naoko, Meiling, Haruka, Soo-jin, Yumi",
      "Hiroshi, Jianguo, Kenji, Min-jun, Takeshi, Zhiqiang, Akira, Haruto, Weiming, Satoshi, Ji-hoon, Ichiro",
    ),
    origin(
      "West African",
      "Ngozi, Abena, Adaeze, Akosua, Folake, Chiamaka, Yetunde, Efua, Nkechi, Funmilayo, Adwoa, Aminata",
      "Kwame, Emeka, Kofi, Chinedu, Babatunde, Olusegun, Kwesi, Obinna, Mamadou, Tunde, Kojo, Ousmane",
    ),
  ],
};
