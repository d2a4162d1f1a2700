/* Who may use a file. */
#include "base/platform/windows-private.h"

#include <aclapi.h>

#define ENTRY_BYTES (sizeof(ACCESS_ALLOWED_ACE) + SECURITY_MAX_SID_SIZE)
#define MAX_LIST_BYTES 0xFFFC

static union {
  TOKEN_USER token;
  char bytes[sizeof(TOKEN_USER) + SECURITY_MAX_SID_SIZE];
} user;
static ACL *private_list;

/* With room for `bytes` of entries, and for two more. */
static ACL *new_list(gsize bytes) {
  const DWORD size = MIN((sizeof(ACL) + bytes + 2 * ENTRY_BYTES) / 4 * 4, MAX_LIST_BYTES);
  ACL *list = g_malloc0(size);
  InitializeAcl(list, size, ACL_REVISION);
  return list;
}

static void allow_kind(ACL *list, WELL_KNOWN_SID_TYPE kind, DWORD inheritance) {
  DWORD who[SECURITY_MAX_SID_SIZE / sizeof(DWORD)];
  CreateWellKnownSid(kind, NULL, who, &(DWORD){sizeof who});
  AddAccessAllowedAceEx(list, ACL_REVISION, inheritance, FILE_ALL_ACCESS, who);
}

static void make_private_list(void) {
  const DWORD inheritance = OBJECT_INHERIT_ACE | CONTAINER_INHERIT_ACE;
  HANDLE token = NULL;
  if (!OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &token) ||
      !GetTokenInformation(token, TokenUser, &user, sizeof user, &(DWORD){0}))
    g_error("Cannot tell who the user is");
  CloseHandle(token);
  private_list = new_list(0);
  AddAccessAllowedAceEx(private_list, ACL_REVISION, inheritance, FILE_ALL_ACCESS,
                        user.token.User.Sid);
  allow_kind(private_list, WinLocalSystemSid, inheritance);
}

ACL *rs_access_get_private(void) {
  static RsOnce once;
  rs_once(&once, make_private_list);
  return private_list;
}

static PSID get_user(void) {
  rs_access_get_private();
  return user.token.User.Sid;
}

SECURITY_ATTRIBUTES *rs_access_describe(ACL *list, RsSecurity *security) {
  if (!list)
    return NULL;
  InitializeSecurityDescriptor(&security->descriptor, SECURITY_DESCRIPTOR_REVISION);
  SetSecurityDescriptorDacl(&security->descriptor, TRUE, list, FALSE);
  /* Or the folder's entries would be added. */
  SetSecurityDescriptorControl(&security->descriptor, SE_DACL_PROTECTED, SE_DACL_PROTECTED);
  security->attributes = (SECURITY_ATTRIBUTES){sizeof security->attributes, &security->descriptor};
  return &security->attributes;
}

static ACL *copy_list(const ACL *list) {
  return g_memdup2(list, list->AclSize);
}

ACL *rs_access_read(const RsFile *file) {
  PSECURITY_DESCRIPTOR whole = NULL;
  ACL *found = NULL;
  if (!file || GetSecurityInfo(file->handle, SE_FILE_OBJECT, DACL_SECURITY_INFORMATION, NULL, NULL,
                               &found, NULL, &whole) != ERROR_SUCCESS)
    return copy_list(rs_access_get_private());
  ACL *list = found ? copy_list(found) : new_list(0);
  /* No list, as on a USB stick, lets everyone in. */
  if (!found)
    allow_kind(list, WinWorldSid, 0);
  LocalFree(whole);
  return list;
}

/* Entries that deny have the same form. */
static ACCESS_ALLOWED_ACE *get_entry(const ACL *list, DWORD index) {
  void *entry = NULL;
  if (!GetAce((ACL *)list, index, &entry))
    g_error("An access list is damaged");
  return entry;
}

gboolean rs_access_equal(const ACL *a, const ACL *b) {
  gboolean equal = a->AceCount == b->AceCount;
  for (DWORD i = 0; equal && i < a->AceCount; i++) {
    const ACE_HEADER *one = &get_entry(a, i)->Header, *other = &get_entry(b, i)->Header;
    equal = one->AceSize == other->AceSize && memcmp(one, other, one->AceSize) == 0;
  }
  return equal;
}

/* As on Linux, only what is set on the file itself counts, and not what guards its folder. Else
 * nothing from a user's own folders could be saved for colleagues. Who is in which group cannot be
 * told, so one entry that denies reading shuts out all. */
static gboolean lets_read(const ACL *list, PSID who) {
  gboolean allows = FALSE;
  for (DWORD i = 0; i < list->AceCount; i++) {
    ACCESS_ALLOWED_ACE *entry = get_entry(list, i);
    PSID named = &entry->SidStart;
    if (entry->Header.AceFlags & INHERIT_ONLY_ACE ||
        !(entry->Mask & (FILE_READ_DATA | GENERIC_READ | GENERIC_ALL)))
      continue;
    if (entry->Header.AceFlags & INHERITED_ACE)
      allows = TRUE;
    else if (entry->Header.AceType == ACCESS_DENIED_ACE_TYPE)
      return FALSE;
    else if (entry->Header.AceType == ACCESS_ALLOWED_ACE_TYPE)
      allows |= EqualSid(named, who) || IsWellKnownSid(named, WinWorldSid) ||
                IsWellKnownSid(named, WinAuthenticatedUserSid);
  }
  return allows;
}

static gboolean may_stay(ACCESS_ALLOWED_ACE *entry, const ACL *source) {
  PSID who = &entry->SidStart;
  return entry->Header.AceType == ACCESS_DENIED_ACE_TYPE ||
         entry->Header.AceType == ACCESS_DENIED_CALLBACK_ACE_TYPE || EqualSid(who, get_user()) ||
         IsWellKnownSid(who, WinLocalSystemSid) || lets_read(source, who);
}

ACL *rs_access_narrow(ACL *list, ACL *source) {
  ACL *narrowed = new_list(list->AclSize);
  for (DWORD i = 0; i < list->AceCount; i++) {
    ACCESS_ALLOWED_ACE *entry = get_entry(list, i);
    if (may_stay(entry, source))
      AddAce(narrowed, ACL_REVISION, MAXDWORD, entry, entry->Header.AceSize);
  }
  /* The user may have been let in only as one of a group. */
  if (narrowed->AceCount < list->AceCount)
    AddAccessAllowedAce(narrowed, ACL_REVISION, FILE_ALL_ACCESS, get_user());
  return narrowed;
}
